package io.github.cameldelta.local.server.command;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;

/**
 * What a statement gives back. The rows of a query are not yet computed.
 *
 * @param isTransfer whether the one row tells the driver to move a file, and is not for its caller
 */
public record Output(Dataset<Row> rows, boolean isTransfer) {
  static Output of(Dataset<Row> rows) {
    return new Output(rows, false);
  }
}
