package io.github.cameldelta.table;

import io.github.cameldelta.api.RecordErrorCode;
import java.util.Map;

/**
 * The options that settle which records a table takes.
 *
 * @param columnTypes the types for new columns, by {@linkplain Names#fold folded} name
 */
public record RowRules(
    Drift drift,
    boolean ignoreMissingFields,
    Map<String, ColumnType> columnTypes,
    int maxColumns,
    long maxRecordBytes) {

  /** Rejects a record for a table that neither exists nor may be created. */
  public void checkTable(boolean exists) {
    if (!exists && drift != Drift.CREATE_TABLES) {
      throw new Rejection(
          RecordErrorCode.TABLE_NOT_FOUND,
          "the table does not exist. Create it, or set autoCreateTable=true");
    }
  }
}
