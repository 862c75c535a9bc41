package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.server.command.Output;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Computes a statement's rows, holding one of Spark's partitions in memory at a time. */
final class ResultCollector {
  private ResultCollector() {}

  static Result collect(Output output, long rowLimit, CellText cells, Path spillDirectory) {
    QueryExecution query = output.rows().queryExecution();
    StructType schema = output.rows().schema();
    var chunks = new Chunks(spillDirectory);
    Function<scala.collection.Iterator<InternalRow>, Result> drain =
        rows -> {
          while (rows.hasNext() && (rowLimit <= 0 || chunks.rowCount() < rowLimit)) {
            chunks.add(cells.row(rows.next(), schema));
          }
          return new Result(output, chunks, rows.hasNext());
        };
    if (query.analyzed() instanceof LocalRelation local) {
      return drain.apply(local.data().iterator());
    }
    boolean complete = false;
    try {
      Result result =
          SQLExecution.withNewExecutionId(
              query, Option.empty(), () -> drain.apply(rows(query.executedPlan())));
      complete = true;
      return result;
    } finally {
      if (!complete) {
        chunks.discard();
      }
    }
  }

  /** Spark would start a job even for rows that it already has in hand. */
  private static scala.collection.Iterator<InternalRow> rows(SparkPlan plan) {
    return plan instanceof LocalTableScanExec local
        ? local.rows().iterator()
        : plan.executeToIterator();
  }
}
