package io.github.cameldelta.sql;

import static java.util.stream.Collectors.joining;

import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.SchemaChange;
import io.github.cameldelta.table.TableName;
import java.util.List;

/** Statements that read or change a table's definition. */
public final class TableStatements {

  private TableStatements() {}

  public static String currentNamespace() {
    return "SELECT current_catalog(), current_schema()";
  }

  public static String describeAsJson(TableName table) {
    return describe(table) + " AS JSON";
  }

  public static String describe(TableName table) {
    return "DESCRIBE TABLE EXTENDED " + Quoting.table(table);
  }

  public static String primaryKey(TableName table) {
    String catalog = Quoting.identifier(table.parts().get(0));
    return ("SELECT k.column_name FROM %1$s.information_schema.table_constraints AS c"
            + " JOIN %1$s.information_schema.key_column_usage AS k"
            + " ON k.constraint_name = c.constraint_name AND k.table_schema = c.table_schema"
            + " AND k.table_name = c.table_name WHERE c.constraint_type = 'PRIMARY KEY'"
            + " AND c.table_schema = %2$s AND c.table_name = %3$s ORDER BY k.ordinal_position")
        .formatted(
            catalog, Quoting.string(table.parts().get(1)), Quoting.string(table.parts().get(2)));
  }

  /** The names are in the second column. In {@code pattern}, a star stands for any text. */
  public static String showTablesBeside(TableName table, String pattern) {
    return "SHOW TABLES IN %s LIKE %s"
        .formatted(Quoting.dotted(table.namespace()), Quoting.string(pattern));
  }

  public static String truncate(TableName table) {
    return "TRUNCATE TABLE " + Quoting.table(table);
  }

  public static String dropTable(TableName table) {
    return "DROP TABLE IF EXISTS " + Quoting.table(table);
  }

  public static String apply(TableName table, SchemaChange change) {
    String alter = "ALTER TABLE " + Quoting.table(table);
    if (change instanceof SchemaChange.AddColumn add) {
      return addColumns(table, List.of(add.column()));
    } else if (change instanceof SchemaChange.DropColumn drop) {
      return alter + " DROP COLUMN " + Quoting.identifier(drop.name());
    } else if (change instanceof SchemaChange.RenameColumn rename) {
      return "%s RENAME COLUMN %s TO %s"
          .formatted(alter, Quoting.identifier(rename.from()), Quoting.identifier(rename.to()));
    }
    return dropTable(table);
  }

  public static String createSchemaOf(TableName table) {
    return "CREATE SCHEMA IF NOT EXISTS " + Quoting.dotted(table.namespace());
  }

  /** With column mapping, so that whatever name a later record brings will fit. */
  public static String createTable(TableName table, List<Column> columns) {
    return "CREATE TABLE IF NOT EXISTS %s (%s) USING DELTA TBLPROPERTIES (%s)"
        .formatted(
            Quoting.table(table), definitions(columns), "'delta.columnMapping.mode' = 'name'");
  }

  public static String addColumns(TableName table, List<Column> columns) {
    return "ALTER TABLE %s ADD COLUMNS (%s)".formatted(Quoting.table(table), definitions(columns));
  }

  private static String definitions(List<Column> columns) {
    return columns.stream()
        .map(column -> Quoting.identifier(column.name()) + " " + column.type().sql())
        .collect(joining(", "));
  }
}
