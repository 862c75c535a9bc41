package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.TableEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.spark.PathIdentifier;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Reaches Iceberg tables by their paths, through Iceberg's own Spark catalog. */
public final class IcebergTables {
  static final String PROVIDER = "iceberg";

  private IcebergTables() {}

  /** The table of this name, if there is one and it is an Iceberg table. */
  public static Optional<SparkTable> find(ObjectName name) {
    return Store.current()
        .metastore()
        .table(name)
        .filter(IcebergTables::holds)
        .map(IcebergTables::load);
  }

  /** A table's files show its format, so the metastore need not. */
  static boolean holds(TableEntry table) {
    Path directory = directory(table);
    return !Files.exists(directory.resolve("_delta_log"))
        && Files.exists(directory.resolve("metadata"));
  }

  static SparkCatalog catalog() {
    var catalog = new SparkCatalog();
    catalog.initialize(
        PROVIDER,
        new CaseInsensitiveStringMap(
            Map.of(
                "type",
                "hadoop",
                "warehouse",
                "file:" + Store.current().data().scratch(),
                "cache-enabled",
                "false")));
    return catalog;
  }

  static Identifier identifier(TableEntry table) {
    return new PathIdentifier("file:" + directory(table));
  }

  /** Like Delta, it adopts a table that is already at the location. */
  static Table create(
      TableEntry table, Column[] columns, Transform[] partitions, Map<String, String> properties) {
    if (holds(table)) {
      return load(table);
    }
    // Databricks shows the clustering columns of an Iceberg table to Iceberg as its partitions.
    Transform[] layout =
        Stream.of(partitions)
            .flatMap(
                transform ->
                    transform.name().endsWith("cluster_by")
                        ? Stream.of(transform.references())
                            .map(
                                column ->
                                    Expressions.identity(
                                        SqlText.quoted(List.of(column.fieldNames()))))
                        : Stream.of(transform))
            .toArray(Transform[]::new);
    try {
      return catalog()
          .createTable(
              identifier(table), CatalogV2Util.v2ColumnsToStructType(columns), layout, properties);
    } catch (TableAlreadyExistsException lostRace) {
      return load(table);
    }
  }

  /** Iceberg's catalog alters only a table that it knows by name. */
  static Table alter(SparkTable table, List<TableChange> changes) {
    Map<Boolean, List<TableChange>> byKind =
        changes.stream()
            .collect(
                Collectors.partitioningBy(change -> change instanceof TableChange.ColumnChange));
    try {
      Transaction transaction = table.table().newTransaction();
      Spark3Util.applyPropertyChanges(
              transaction.updateProperties(), byKind.getOrDefault(false, List.of()))
          .commit();
      Spark3Util.applySchemaChanges(
              transaction.updateSchema(), byKind.getOrDefault(true, List.of()))
          .commit();
      transaction.commitTransaction();
    } catch (IllegalArgumentException | UnsupportedOperationException refused) {
      throw SqlError.unsupported(
          "this change to an Iceberg table: " + refused.getMessage(), "Add another column.");
    }
    return table;
  }

  private static SparkTable load(TableEntry table) {
    try {
      return (SparkTable) catalog().loadTable(identifier(table));
    } catch (NoSuchTableException e) {
      throw new SqlError(
          "TABLE_OR_VIEW_NOT_FOUND",
          "42P01",
          "The table's Iceberg metadata is gone. Drop the table.");
    }
  }

  private static Path directory(TableEntry table) {
    return Store.current().data().root().resolve(table.directory());
  }
}
