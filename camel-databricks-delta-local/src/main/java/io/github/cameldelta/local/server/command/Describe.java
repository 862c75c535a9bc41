package io.github.cameldelta.local.server.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.local.server.spark.Catalogs;
import io.github.cameldelta.local.server.spark.Columns;
import io.github.cameldelta.local.server.spark.IcebergTables;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.sql.TokenCursor;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.TableEntry;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import scala.jdk.javaapi.CollectionConverters;

/** The forms of DESCRIBE that open-source Delta lacks or leaves incomplete. */
final class Describe {
  private Describe() {}

  static Output run(Call call) {
    TokenCursor tokens = call.tokens();
    if (tokens.accept("DETAIL")) {
      return detail(call);
    }
    tokens.accept("TABLE");
    boolean extended = tokens.accept("EXTENDED") || tokens.accept("FORMATTED");
    List<String> parts = tokens.atName() ? tokens.qualifiedName() : List.of();
    boolean asJson = tokens.accept("AS", "JSON");
    if (parts.isEmpty() || !tokens.atEnd() || extended != asJson || isTemporaryView(call, parts)) {
      return call.inSpark();
    }
    ObjectName name = Catalogs.objectName(call.spark(), parts);
    Optional<SparkTable> iceberg = IcebergTables.find(name);
    if (iceberg.isPresent()) {
      TableEntry entry = call.metastore().table(name).orElseThrow(() -> Missing.table(name));
      return asJson ? json(call, TableJson.ofIceberg(name, entry, iceberg.get())) : call.inSpark();
    }
    if (asJson) {
      StoredTable table = StoredTable.require(name);
      return json(call, TableJson.of(table));
    }
    return StoredTable.find(name).map(table -> call.output(plain(table))).orElseGet(call::inSpark);
  }

  private static Output json(Call call, JsonNode document) {
    return call.output(new LocalRows("json_metadata STRING").add(document.toString()));
  }

  private static boolean isTemporaryView(Call call, List<String> parts) {
    return call.spark()
        .sessionState()
        .catalog()
        .isTempView(CollectionConverters.asScala(parts).toList());
  }

  /** Delta knows the table by its path only, and so leaves the name empty. */
  private static Output detail(Call call) {
    Dataset<Row> detail = call.runInSpark();
    if (!call.tokens().atName()) {
      return Output.of(detail);
    }
    ObjectName name = call.objectName();
    return Output.of(
        call.metastore().table(name).isEmpty()
            ? detail
            : detail.withColumn("name", functions.lit(String.join(".", name.parts()))));
  }

  private static LocalRows plain(StoredTable table) {
    var rows = new LocalRows("col_name STRING, data_type STRING, comment STRING");
    table.columns().forEach(column -> addColumn(rows, column));
    addSection(rows, table, "# Partition Information", table.partitionColumns());
    addSection(rows, table, "# Clustering Information", table.clusteringColumns());
    return rows;
  }

  private static void addSection(
      LocalRows rows, StoredTable table, String title, List<String> columns) {
    if (!columns.isEmpty()) {
      rows.add(title, "", "").add("# col_name", "data_type", "comment");
    }
    for (String name : columns) {
      table
          .column(name)
          .or(() -> table.column(String.join(".", new TokenCursor(name).qualifiedName())))
          .ifPresentOrElse(column -> addColumn(rows, column), () -> rows.add(name, "", null));
    }
  }

  private static void addColumn(LocalRows rows, StructField column) {
    rows.add(column.name(), column.dataType().simpleString(), Columns.comment(column).orElse(null));
  }
}
