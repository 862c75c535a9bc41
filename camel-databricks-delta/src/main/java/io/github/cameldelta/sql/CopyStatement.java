package io.github.cameldelta.sql;

import static java.util.stream.Collectors.joining;

import io.github.cameldelta.api.StagingFormat;
import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.StagedColumn;
import io.github.cameldelta.table.TableName;
import java.util.List;
import java.util.Map;

/** COPY INTO. */
public final class CopyStatement {

  /** The most names that FILES takes. */
  public static final int MAX_FILES = 1000;

  /** Where files are, and how to read them. */
  public record Source(
      String directory, FileAccess access, StagingFormat format, Map<String, String> options) {}

  private CopyStatement() {}

  /** Casts every column, since COPY INTO refuses a type that is merely compatible. */
  public static String text(
      TableName table, List<StagedColumn> columns, Source source, List<String> files) {
    return "COPY INTO %s FROM (SELECT %s FROM %s%s) FILEFORMAT = %s FILES = (%s)%s"
        .formatted(
            Quoting.table(table),
            columns.stream().map(column -> select(column, source.format())).collect(joining(", ")),
            Quoting.string(source.directory() + "/"),
            source.access().clause(),
            source.format(),
            files.stream().map(Quoting::string).collect(joining(", ")),
            formatOptions(source.options()));
  }

  private static String select(StagedColumn staged, StagingFormat format) {
    boolean base64 = format == StagingFormat.CSV && staged.type() == ColumnType.Simple.BINARY;
    return Casts.toColumn(
            base64 ? "unbase64(" + staged.fileName() + ")" : staged.fileName(), staged)
        + " AS "
        + Quoting.identifier(staged.column().name());
  }

  private static String formatOptions(Map<String, String> options) {
    return options.isEmpty()
        ? ""
        : options.entrySet().stream()
            .map(
                option ->
                    Quoting.string(option.getKey()) + " = " + Quoting.string(option.getValue()))
            .collect(joining(", ", " FORMAT_OPTIONS (", ")"));
  }
}
