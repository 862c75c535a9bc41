package io.github.cameldelta.sql;

import io.github.cameldelta.table.TableName;

/** What follows FROM in a statement that reads staged rows. Its columns are named as a file's. */
public final class Relation {
  private final String sql;

  private Relation(String sql) {
    this.sql = sql;
  }

  public static Relation ofFile(String path) {
    return new Relation("parquet." + Quoting.identifier(path));
  }

  public static Relation ofTable(TableName scratch) {
    return new Relation(Quoting.table(scratch));
  }

  String sql() {
    return sql;
  }
}
