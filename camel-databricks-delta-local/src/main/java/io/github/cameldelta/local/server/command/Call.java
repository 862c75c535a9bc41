package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.Catalogs;
import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.TokenCursor;
import io.github.cameldelta.local.server.store.Metastore;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.Store;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/** One statement on its way through a session: its tokens, and what it may act on. */
record Call(
    TokenCursor tokens,
    SparkSession spark,
    SessionSettings settings,
    Store store,
    Transfers transfers,
    Transfers.Holder holder) {

  Metastore metastore() {
    return store.metastore();
  }

  /** Reads the name of a table or a volume. */
  ObjectName objectName() {
    return Catalogs.objectName(spark, tokens.qualifiedName());
  }

  /** Tells a clause that Databricks may know from a plain syntax error. */
  void expectNoClause(String statement) {
    if (tokens.atName()) {
      throw SqlError.unsupported(tokens.name() + " in " + statement, "Leave the clause out.");
    }
    tokens.expectEnd();
  }

  Output output(LocalRows rows) {
    return Output.of(rows.toDataset(spark));
  }

  Output noRows() {
    return output(new LocalRows(""));
  }

  Output inSpark() {
    return Output.of(runInSpark());
  }

  /** Hands the statement to Spark, from its first token on. */
  Dataset<Row> runInSpark() {
    return spark.sql(PathCredentials.strip(tokens.sql(), tokens.tokens()));
  }
}
