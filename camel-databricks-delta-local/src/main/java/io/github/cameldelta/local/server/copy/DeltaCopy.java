package io.github.cameldelta.local.server.copy;

import io.delta.exceptions.ConcurrentTransactionException;
import io.github.cameldelta.local.server.spark.CommitStore;
import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.FileTrees;
import io.github.cameldelta.local.server.store.ObjectName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.VersionChecksum;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.SetTransaction;
import org.apache.spark.sql.delta.commands.WriteIntoDelta;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Runs COPY INTO for a Delta table. Each file loaded leaves a transaction marker in the same Delta
 * commit as its rows, so the two cannot part, and Delta itself detects two statements that load one
 * file.
 */
final class DeltaCopy {
  /** Part of the stored format: the marker's application id is this and the file's path. */
  private static final String MARKER_PREFIX = "COPY INTO ";

  private static final int PREVIEW_ROWS = 50;

  private final SparkSession spark;
  private final CopyStatement copy;
  private final StoredTable table;

  private DeltaCopy(SparkSession spark, CopyStatement copy, StoredTable table) {
    this.spark = spark;
    this.copy = copy;
    this.table = table;
  }

  static Dataset<Row> run(SparkSession spark, CopyStatement copy, ObjectName name) {
    StoredTable table = StoredTable.find(name).orElseThrow(() -> missingTarget(name));
    return table
        .delta()
        .deltaLog()
        .withNewTransaction(
            Option.empty(),
            Option.apply(table.snapshot()),
            new DeltaCopy(spark, copy, table)::load);
  }

  private Dataset<Row> load(OptimisticTransaction transaction) {
    var source = new SourceFiles(spark, copy);
    List<String> files = copy.force() ? source.list() : notYetLoaded(transaction, source.list());
    if (files.isEmpty()) {
      return CopyInto.counts(spark, 0);
    }
    Dataset<Row> rows = ColumnMatching.align(source.read(files), table, copy);
    if (copy.validateRows().isPresent()) {
      return validate(transaction, rows, copy.validateRows().getAsInt());
    }
    var actions = new ArrayList<>(write(transaction, rows));
    Option<Object> now = Option.apply(System.currentTimeMillis());
    files.forEach(file -> actions.add(new SetTransaction(MARKER_PREFIX + file, 0, now)));
    return CopyInto.counts(spark, CommitStore.rowsWrittenBy(() -> commit(transaction, actions)));
  }

  /** Like {@code txnVersion}, but reads the checksum file where that would run a Spark job. */
  private static List<String> notYetLoaded(OptimisticTransaction transaction, List<String> files) {
    Snapshot snapshot = transaction.snapshot();
    Seq<SetTransaction> recorded =
        snapshot
            .checksumOpt()
            .flatMap(VersionChecksum::setTransactions)
            .getOrElse(snapshot::setTransactions);
    Set<String> markers =
        CollectionConverters.asJava(recorded).stream()
            .map(SetTransaction::appId)
            .collect(Collectors.toSet());
    List<String> fresh =
        files.stream().filter(file -> !markers.contains(MARKER_PREFIX + file)).toList();
    // A commit that adds one of these markers first then makes this transaction fail.
    fresh.forEach(file -> transaction.readTxn().addOne(MARKER_PREFIX + file));
    return fresh;
  }

  /** Delta checks constraints only as it writes, so the files are written and then thrown away. */
  private Dataset<Row> validate(OptimisticTransaction transaction, Dataset<Row> rows, int limit) {
    for (Action action :
        write(transaction, limit == CopyStatement.ALL_ROWS ? rows : rows.limit(limit))) {
      if (action instanceof AddFile file) {
        FileTrees.delete(Path.of(file.absolutePath(transaction.deltaLog()).toUri().getPath()));
      }
    }
    return rows.limit(Math.min(limit, PREVIEW_ROWS));
  }

  private List<Action> write(OptimisticTransaction transaction, Dataset<Row> rows) {
    Map<String, String> options = Map.of("mergeSchema", String.valueOf(copy.mergeSchema()));
    var append =
        new WriteIntoDelta(
            transaction.deltaLog(),
            SaveMode.Append,
            new DeltaOptions(scalaMap(options), spark.sessionState().conf()),
            transaction.metadata().partitionColumns(),
            scalaMap(Map.of()),
            rows,
            Option.empty(),
            Option.empty(),
            false);
    return CollectionConverters.asJava(append.write(transaction, spark, Option.empty(), false));
  }

  private static void commit(OptimisticTransaction transaction, List<Action> actions) {
    try {
      transaction.commit(CollectionConverters.asScala(actions).toList(), new CopyOperation());
    } catch (ConcurrentTransactionException e) {
      throw new SqlError(
          "COPY_INTO_DUPLICATED_FILES_COPY_NOT_ALLOWED",
          "25000",
          "Another COPY INTO has just loaded some of these files, so nothing was committed. Run the statement again.");
    }
  }

  private static SqlError missingTarget(ObjectName name) {
    return new SqlError(
        "DELTA_MISSING_DELTA_TABLE_COPY_INTO",
        "42P01",
        "The table %s does not exist. Create it before COPY INTO.".formatted(name.quoted()));
  }

  private static scala.collection.immutable.Map<String, String> scalaMap(Map<String, String> map) {
    return scala.collection.immutable.Map.from(CollectionConverters.asScala(map));
  }
}
