package io.github.cameldelta.local.server.command;

import static java.util.stream.Collectors.joining;

import io.github.cameldelta.local.server.spark.Columns;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.TableEntry.PrimaryKey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.types.StructField;

/** SHOW CREATE TABLE, with the keys and generated columns that Spark's own leaves out. */
final class ShowCreateTable {
  /** Delta sets these itself, and refuses them in CREATE TABLE. */
  private static final Pattern DERIVED_PROPERTY =
      Pattern.compile(
          "delta\\.(columnMapping\\.maxColumnId|constraints\\..*|feature\\.clustering|rowTracking\\..*)");

  private ShowCreateTable() {}

  static Output run(Call call) {
    ObjectName name = call.objectName();
    call.tokens().expectEnd();
    StoredTable table = StoredTable.require(name);
    return call.output(new LocalRows("createtab_stmt STRING").add(statement(table)));
  }

  private static String statement(StoredTable table) {
    var lines = new ArrayList<String>();
    lines.add("CREATE TABLE " + names(table.name().parts(), ".") + block(elements(table)));
    lines.add("USING delta");
    if (!table.partitionColumns().isEmpty()) {
      lines.add("PARTITIONED BY (" + names(table.partitionColumns(), ", ") + ")");
    }
    if (!table.clusteringColumns().isEmpty()) {
      lines.add("CLUSTER BY (" + String.join(", ", table.clusteringColumns()) + ")");
    }
    table.comment().ifPresent(comment -> lines.add("COMMENT " + SqlText.literal(comment)));
    String location = table.entry().externalLocation();
    if (location != null) {
      lines.add("LOCATION " + SqlText.literal(location));
    }
    lines.add("TBLPROPERTIES" + block(properties(table)));
    return String.join("\n", lines) + "\n";
  }

  private static List<String> elements(StoredTable table) {
    var elements = new ArrayList<String>();
    table.columns().forEach(column -> elements.add(column(column)));
    PrimaryKey key = table.entry().primaryKey();
    if (key != null) {
      String columns = key.columns().stream().map(SqlText::quoted).collect(joining(", "));
      elements.add("CONSTRAINT %s PRIMARY KEY (%s)".formatted(SqlText.quoted(key.name()), columns));
    }
    return elements;
  }

  private static String column(StructField column) {
    return QuotingUtils.quoteIfNeeded(column.name())
        + " "
        + column.dataType().sql()
        + (column.nullable() ? "" : " NOT NULL")
        + Columns.generation(column).map(clause -> " " + clause).orElse("")
        + Columns.defaultValue(column).map(value -> " DEFAULT " + value).orElse("")
        + Columns.comment(column).map(text -> " COMMENT " + SqlText.literal(text)).orElse("");
  }

  private static List<String> properties(StoredTable table) {
    return table.properties().entrySet().stream()
        .filter(entry -> !DERIVED_PROPERTY.matcher(entry.getKey()).matches())
        .map(entry -> SqlText.literal(entry.getKey()) + " = " + SqlText.literal(entry.getValue()))
        .toList();
  }

  private static String names(List<String> names, String separator) {
    return names.stream().map(QuotingUtils::quoteIfNeeded).collect(joining(separator));
  }

  private static String block(List<String> items) {
    return " (\n  " + String.join(",\n  ", items) + ")";
  }
}
