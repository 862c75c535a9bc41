package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.store.Names;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.SchemaName;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.TableEntry;
import io.github.cameldelta.local.server.store.TableEntry.PrimaryKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The views in each catalog's {@code information_schema}. */
final class InformationSchema {
  private static final String TABLE =
      "table_catalog STRING, table_schema STRING, table_name STRING";
  private static final String CONSTRAINT =
      "constraint_catalog STRING, constraint_schema STRING, constraint_name STRING, " + TABLE;

  private static final Map<String, Function<Map<ObjectName, TableEntry>, LocalRows>> VIEWS =
      Map.of(
          "tables", InformationSchema::tables,
          "columns", InformationSchema::columns,
          "table_constraints", InformationSchema::tableConstraints,
          "key_column_usage", InformationSchema::keyColumnUsage);

  private InformationSchema() {}

  static boolean is(SchemaName schema) {
    return schema.name().equals(Names.INFORMATION_SCHEMA)
        && Store.current().metastore().catalogs().contains(schema.catalog());
  }

  static Set<String> viewNames() {
    return new TreeSet<>(VIEWS.keySet());
  }

  static Optional<Table> view(ObjectName name) {
    return Optional.ofNullable(VIEWS.get(name.name()))
        .filter(view -> is(name.schema()))
        .map(view -> new LocalView(name.quoted(), view.apply(tablesOf(name.schema().catalog()))));
  }

  private static Map<ObjectName, TableEntry> tablesOf(String catalog) {
    return Store.current().metastore().tablesOfCatalog(catalog);
  }

  private static LocalRows tables(Map<ObjectName, TableEntry> tables) {
    var rows = new LocalRows(TABLE + ", table_type STRING, data_source_format STRING");
    tables.forEach(
        (name, table) ->
            rows.add(
                row(name.parts(), table.type(), IcebergTables.holds(table) ? "ICEBERG" : "DELTA")));
    return rows;
  }

  private static LocalRows columns(Map<ObjectName, TableEntry> tables) {
    var rows =
        new LocalRows(
            TABLE
                + ", column_name STRING, ordinal_position INT, is_nullable STRING,"
                + " full_data_type STRING, data_type STRING, partition_index INT, comment STRING");
    for (ObjectName name : tables.keySet()) {
      IcebergTables.find(name)
          .ifPresentOrElse(
              table -> addColumns(rows, name, List.of(table.schema().fields()), List.of()),
              () ->
                  StoredTable.find(name)
                      .ifPresent(
                          table ->
                              addColumns(rows, name, table.columns(), table.partitionColumns())));
    }
    return rows;
  }

  private static void addColumns(
      LocalRows rows, ObjectName name, List<StructField> columns, List<String> partitionColumns) {
    int position = 0;
    for (StructField column : columns) {
      int partitionIndex = partitionColumns.indexOf(column.name());
      rows.add(
          row(
              name.parts(),
              column.name(),
              position++,
              column.nullable() ? "YES" : "NO",
              column.dataType().catalogString(),
              TypeNames.family(column.dataType()),
              partitionIndex < 0 ? null : partitionIndex,
              Columns.comment(column).orElse(null)));
    }
  }

  private static LocalRows tableConstraints(Map<ObjectName, TableEntry> tables) {
    var rows = new LocalRows(CONSTRAINT + ", constraint_type STRING, enforced STRING");
    forEachKey(tables, (names, key) -> rows.add(row(names, "PRIMARY KEY", "NO")));
    return rows;
  }

  private static LocalRows keyColumnUsage(Map<ObjectName, TableEntry> tables) {
    var rows = new LocalRows(CONSTRAINT + ", column_name STRING, ordinal_position INT");
    forEachKey(
        tables,
        (names, key) -> {
          for (int i = 0; i < key.columns().size(); i++) {
            rows.add(row(names, key.columns().get(i), i + 1));
          }
        });
    return rows;
  }

  /** Gives each key with the three parts of its name and the three of its table's. */
  private static void forEachKey(
      Map<ObjectName, TableEntry> tables, BiConsumer<List<String>, PrimaryKey> action) {
    tables.forEach(
        (name, table) -> {
          PrimaryKey key = table.primaryKey();
          if (key != null) {
            var names = new ArrayList<>(name.schema().child(key.name()).parts());
            names.addAll(name.parts());
            action.accept(names, key);
          }
        });
  }

  private static Object[] row(List<String> names, @Nullable Object... cells) {
    return Stream.concat(names.stream(), Arrays.stream(cells)).toArray();
  }
}
