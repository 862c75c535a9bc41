package io.github.cameldelta.warehouse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameldelta.sql.TableStatements;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.TableName;
import io.github.cameldelta.table.TableSchema;
import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Asks the warehouse what a table looks like. */
public final class SchemaReader {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String COLUMN_MAPPING = "delta.columnMapping.mode";
  private static final Set<String> NO_JSON_FORM =
      Set.of("PARSE_SYNTAX_ERROR", "UNSUPPORTED_FEATURE", "NOT_SUPPORTED_COMMAND_FOR_V2_TABLE");

  private final Warehouse warehouse;
  private volatile boolean describesAsJson = true;

  public SchemaReader(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** The session's catalog and schema. */
  public List<String> currentNamespace() {
    return warehouse.execute(TableStatements.currentNamespace()).get(0);
  }

  /** The columns of the declared primary key; none if there is none, or no Unity Catalog. */
  public List<String> primaryKey(TableName table) {
    try {
      return warehouse.execute(TableStatements.primaryKey(table)).stream()
          .map(row -> row.get(0))
          .toList();
    } catch (WarehouseException e) {
      if (e.kind() == Kind.NOT_FOUND || e.errorClass().equals("UC_NOT_ENABLED")) {
        return List.of();
      }
      throw e;
    }
  }

  /** The table's schema, or {@link TableSchema#ABSENT}. */
  public TableSchema read(TableName table) {
    try {
      return describe(table);
    } catch (WarehouseException e) {
      if (e.kind() == Kind.NOT_FOUND) {
        return TableSchema.ABSENT;
      }
      throw e;
    }
  }

  /** Only the JSON form tells NOT NULL, but runtimes before 16.2 lack it. */
  private TableSchema describe(TableName table) {
    if (describesAsJson) {
      try {
        return fromJson(warehouse.execute(TableStatements.describeAsJson(table)).get(0).get(0));
      } catch (WarehouseException e) {
        if (!NO_JSON_FORM.contains(e.errorClass())) {
          throw e;
        }
        describesAsJson = false;
      }
    }
    return fromRows(warehouse.execute(TableStatements.describe(table)));
  }

  static TableSchema fromJson(String text) {
    JsonNode table;
    try {
      table = JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new WarehouseException(Kind.FATAL, "", "DESCRIBE gave an answer that is not JSON");
    }
    List<Column> columns = new ArrayList<>();
    for (JsonNode column : table.path("columns")) {
      columns.add(
          new Column(
              column.path("name").asText(),
              ColumnType.parse(spelling(column.path("type"))),
              column.path("nullable").asBoolean(true)));
    }
    String mapping = table.path("table_properties").path(COLUMN_MAPPING).asText("none");
    return new TableSchema(columns, !mapping.equals("none"));
  }

  private static String spelling(JsonNode type) {
    String name = type.path("name").asText().toUpperCase(Locale.ROOT);
    if (type.has("precision")) {
      return name + "(" + type.path("precision").asInt() + "," + type.path("scale").asInt() + ")";
    }
    if (name.equals("STRING") && type.has("collation")) {
      return name + " COLLATE " + type.path("collation").asText();
    }
    return type.has("length") ? name + "(" + type.path("length").asInt() + ")" : name;
  }

  /** The columns come first. A row without a type starts the sections that follow. */
  static TableSchema fromRows(List<List<String>> rows) {
    List<Column> columns =
        rows.stream()
            .takeWhile(row -> !row.get(1).isBlank())
            .map(row -> new Column(row.get(0), ColumnType.parse(row.get(1))))
            .toList();
    boolean mapping =
        rows.stream()
            .skip(columns.size())
            .filter(row -> row.get(0).equals("Table Properties"))
            .anyMatch(row -> row.get(1).matches("(?s).*" + COLUMN_MAPPING + "=(name|id).*"));
    return new TableSchema(columns, mapping);
  }
}
