package io.github.cameldelta.sql;

import io.github.cameldelta.api.StagingFormat;
import io.github.cameldelta.table.TableName;
import java.util.Locale;

/** What follows FROM in a statement that reads staged rows. Its columns are named as a file's. */
public final class Relation {
  private final String sql;

  private Relation(String sql) {
    this.sql = sql;
  }

  public static Relation ofFile(String path, StagingFormat format, FileAccess access) {
    return new Relation(
        format.name().toLowerCase(Locale.ROOT) + "." + Quoting.identifier(path) + access.clause());
  }

  public static Relation ofTable(TableName scratch) {
    return new Relation(Quoting.table(scratch));
  }

  String sql() {
    return sql;
  }
}
