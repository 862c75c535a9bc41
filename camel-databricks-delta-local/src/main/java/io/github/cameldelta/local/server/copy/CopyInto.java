package io.github.cameldelta.local.server.copy;

import io.github.cameldelta.local.server.spark.Catalogs;
import io.github.cameldelta.local.server.spark.IcebergTables;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.TokenCursor;
import io.github.cameldelta.local.server.store.ObjectName;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/** COPY INTO: reads and checks the statement, and hands it to the format of its table. */
public final class CopyInto {
  private CopyInto() {}

  /** Takes the tokens that follow the words COPY INTO. */
  public static Dataset<Row> run(SparkSession spark, TokenCursor tokens) {
    CopyStatement copy = CopyParser.parse(tokens);
    CopyRules.check(copy);
    ObjectName name = Catalogs.objectName(spark, copy.target());
    return IcebergTables.find(name).isPresent()
        ? IcebergCopy.run(spark, copy, name)
        : DeltaCopy.run(spark, copy, name);
  }

  /** The result of a statement that has loaded so many rows. */
  static Dataset<Row> counts(SparkSession spark, long rows) {
    return new LocalRows(
            "num_affected_rows BIGINT, num_inserted_rows BIGINT, num_skipped_corrupt_files BIGINT")
        .add(rows, rows, 0L)
        .toDataset(spark);
  }
}
