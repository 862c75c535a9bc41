package io.github.cameldelta.sql;

import static java.util.stream.Collectors.joining;

import io.github.cameldelta.table.StagedColumn;
import io.github.cameldelta.table.TableName;
import java.util.List;

/** COPY INTO. */
public final class CopyStatement {

  /** The most names that FILES takes. */
  public static final int MAX_FILES = 1000;

  private CopyStatement() {}

  /** Casts every column, since COPY INTO refuses a type that is merely compatible. */
  public static String text(
      TableName table, List<StagedColumn> columns, String directory, List<String> files) {
    return "COPY INTO %s FROM (SELECT %s FROM %s) FILEFORMAT = PARQUET FILES = (%s)"
        .formatted(
            Quoting.table(table),
            columns.stream().map(CopyStatement::select).collect(joining(", ")),
            Quoting.string(directory + "/"),
            files.stream().map(Quoting::string).collect(joining(", ")));
  }

  private static String select(StagedColumn staged) {
    return Casts.toColumn(staged.fileName(), staged)
        + " AS "
        + Quoting.identifier(staged.column().name());
  }
}
