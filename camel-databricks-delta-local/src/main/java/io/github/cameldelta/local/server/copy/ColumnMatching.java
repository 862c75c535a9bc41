package io.github.cameldelta.local.server.copy;

import io.github.cameldelta.local.server.spark.Columns;
import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Lines the source's columns up with the target's. */
final class ColumnMatching {
  private ColumnMatching() {}

  static Dataset<Row> align(Dataset<Row> source, StoredTable table, CopyStatement copy) {
    Dataset<Row> named =
        copy.matchesByPosition() ? byPosition(source, targets(table, copy)) : source;
    var target =
        (StructType) CharVarcharUtils.replaceCharVarcharWithString(table.snapshot().schema());
    List<String> extra = TypeCheck.extraFields(named.schema(), target);
    if (!extra.isEmpty() && !copy.mergeSchema()) {
      throw new SqlError(
          "COPY_INTO_SCHEMA_MISMATCH_WITH_TARGET_TABLE",
          "42KDG",
          "%s has no column for %s. Add them, or set COPY_OPTIONS ('mergeSchema' = 'true')."
              .formatted(table.name().quoted(), String.join(", ", extra)));
    }
    return withNullsForMissing(named, target);
  }

  private static List<StructField> targets(StoredTable table, CopyStatement copy) {
    if (copy.byPosition()) {
      return table.columns().stream().filter(field -> Columns.generation(field).isEmpty()).toList();
    }
    return copy.columns().stream().map(name -> listedColumn(table, name)).toList();
  }

  private static StructField listedColumn(StoredTable table, String name) {
    StructField column =
        table
            .column(name)
            .orElseThrow(
                () ->
                    new SqlError(
                        "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION",
                        "42703",
                        "%s has no column %s."
                            .formatted(table.name().quoted(), SqlText.quoted(name))));
    if (Columns.generation(column).isPresent()) {
      throw new SqlError(
          "COPY_INTO_UNSUPPORTED_FEATURE",
          "0A000",
          "The column %s is generated. Leave it out of the column list."
              .formatted(SqlText.quoted(name)));
    }
    return column;
  }

  /** The only form of COPY INTO that casts. */
  private static Dataset<Row> byPosition(Dataset<Row> source, List<StructField> targets) {
    if (source.columns().length != targets.size()) {
      throw new SqlError(
          "COPY_INTO_COLUMN_ARITY_MISMATCH",
          "21S01",
          "The source has %s columns, and the statement loads %s."
              .formatted(source.columns().length, targets.size()));
    }
    return source
        .toDF(targets.stream().map(StructField::name).toArray(String[]::new))
        .select(
            targets.stream()
                .map(
                    target ->
                        functions
                            .col(SqlText.quoted(target.name()))
                            .cast(CharVarcharUtils.replaceCharVarcharWithString(target.dataType()))
                            .as(target.name()))
                .toArray(Column[]::new));
  }

  /** Delta fills in default, generated and identity values, but wants the other columns given. */
  private static Dataset<Row> withNullsForMissing(Dataset<Row> source, StructType target) {
    var columns = new ArrayList<Column>(List.of(functions.col("*")));
    for (StructField field : target.fields()) {
      if (Stream.of(source.columns()).noneMatch(field.name()::equalsIgnoreCase)
          && Columns.generation(field).isEmpty()
          && Columns.defaultValue(field).isEmpty()) {
        columns.add(functions.lit(null).cast(field.dataType()).as(field.name()));
      }
    }
    return source.select(columns.toArray(Column[]::new));
  }
}
