package io.github.cameldelta.local.server.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.local.server.spark.IcebergTables;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.ObjectName;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.classic.DataFrameWriterV2;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Runs COPY INTO for an Iceberg table. The files that a statement loads are listed in the summary
 * of the snapshot that holds their rows, so the two cannot part.
 */
final class IcebergCopy {
  /** Part of the stored format: a summary's key is this and the name-based UUID of a path. */
  private static final String MARKER_PREFIX = "copy-into.";

  private IcebergCopy() {}

  static Dataset<Row> run(SparkSession spark, CopyStatement copy, ObjectName name) {
    if (copy.matchesByPosition() || copy.mergeSchema() || copy.validateRows().isPresent()) {
      throw SqlError.unsupported(
          "a column list, BY POSITION, mergeSchema or VALIDATE for an Iceberg table",
          "Name and cast the columns in a subquery.");
    }
    return CopyInto.counts(spark, load(spark, copy, name));
  }

  /** One at a time, since Iceberg sees no conflict between two appends of one file. */
  private static synchronized long load(SparkSession spark, CopyStatement copy, ObjectName name) {
    SparkTable table = IcebergTables.find(name).orElseThrow(() -> Missing.table(name));
    var source = new SourceFiles(spark, copy);
    List<String> files =
        source.list().stream()
            .filter(file -> copy.force() || lastLoad(table.table(), file) == null)
            .toList();
    if (files.isEmpty()) {
      return 0;
    }
    DataFrameWriterV2<Row> append =
        aligned(source.read(files), table.schema(), name).writeTo(name.quoted());
    files.forEach(file -> append.option("snapshot-property." + marker(file), "loaded"));
    try {
      append.append();
    } catch (NoSuchTableException droppedMeanwhile) {
      throw Missing.table(name);
    }
    table.table().refresh();
    Snapshot commit = lastLoad(table.table(), files.get(0));
    return commit == null ? 0 : Long.parseLong(commit.summary().getOrDefault("added-records", "0"));
  }

  /** Spark puts the keys of options in lower case, so the path cannot stand there as it is. */
  private static String marker(String file) {
    return MARKER_PREFIX + UUID.nameUUIDFromBytes(file.getBytes(UTF_8));
  }

  private static @Nullable Snapshot lastLoad(Table table, String file) {
    Snapshot last = null;
    for (Snapshot snapshot : table.snapshots()) {
      if (snapshot.summary().containsKey(marker(file))) {
        last = snapshot;
      }
    }
    return last;
  }

  private static Dataset<Row> aligned(Dataset<Row> source, StructType target, ObjectName name) {
    List<String> extra = TypeCheck.extraFields(source.schema(), target);
    if (!extra.isEmpty()) {
      throw new SqlError(
          "COPY_INTO_SCHEMA_MISMATCH_WITH_TARGET_TABLE",
          "42KDG",
          "%s has no column for %s. Add them.".formatted(name.quoted(), String.join(", ", extra)));
    }
    return source.select(
        Stream.of(target.fields())
            .map(
                field ->
                    Stream.of(source.columns()).anyMatch(field.name()::equalsIgnoreCase)
                        ? functions.col(SqlText.quoted(field.name()))
                        : functions.lit(null).cast(field.dataType()).as(field.name()))
            .toArray(Column[]::new));
  }
}
