package io.github.cameldelta.admit;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.Operation;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.change.Change;
import io.github.cameldelta.change.ChangeCursor;
import io.github.cameldelta.load.Tables;
import io.github.cameldelta.source.Event.RowChange;
import io.github.cameldelta.spool.Intake;
import io.github.cameldelta.spool.Rows;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.Rejection;
import io.github.cameldelta.table.TableSchema;
import java.util.List;

/**
 * The rows that an exchange has brought to one table so far.
 *
 * <p>A new column's type depends on all its values, so rows are first stored as far as the known
 * schema converts them. Only if the schema then changes are they read back and converted again.
 */
final class Draft {
  private static final int MAX_SCHEMA_CHANGES = 3;

  /** Takes a row that fitted the schema as it was, but does not fit it as it is. */
  interface LateRejects {
    void reject(Target target, long number, RowChange event, Rejection rejection);
  }

  private final Target target;
  private final List<String> keyColumns;
  private final Tables tables;
  private final Intake intake;
  private final LateRejects lateRejects;
  private RowWriter writer;
  private Rows rows;
  private boolean rechecked;

  Draft(
      Target target,
      List<String> keyColumns,
      Tables tables,
      Intake intake,
      LateRejects lateRejects) {
    this.target = target;
    this.keyColumns = keyColumns;
    this.tables = tables;
    this.intake = intake;
    this.lateRejects = lateRejects;
    this.writer = new RowWriter(tables.schema(target.table()), target.options(), keyColumns);
    this.rows = intake.newRows();
  }

  Target target() {
    return target;
  }

  List<String> keyColumns() {
    return keyColumns;
  }

  Rows rows() {
    return rows;
  }

  /** Before it rejects a record, it makes sure that the table has not been changed to fit. */
  void add(RowChange event, long number) {
    try {
      rows.add(writer.write(event, number));
    } catch (Rejection rejection) {
      if (rechecked) {
        throw rejection;
      }
      rechecked = true;
      TableSchema current = tables.recheck(target.table());
      if (current.equals(writer.schema())) {
        throw rejection;
      }
      rewrite(current, false);
      rows.add(writer.write(event, number));
    }
  }

  /** Gives the table the columns that the rows need, and checks them against the result. */
  void settle() {
    for (int changes = 0; ; changes++) {
      List<Column> needed = writer.newColumns();
      if (needed.isEmpty()) {
        break;
      }
      if (changes == MAX_SCHEMA_CHANGES) {
        throw new DatabricksDeltaException(
            "Cannot add columns to %s: another writer keeps changing it. Send the exchange again."
                .formatted(target.table()));
      }
      rewrite(tables.extend(target.table(), needed), false);
    }
    try {
      checkLoadable();
    } catch (Rejection unloadable) {
      rewrite(writer.schema(), true);
    }
  }

  /** Nulls make no column, so rows of nothing else may be left with nowhere to go. */
  private void checkLoadable() {
    if (writer.schema().columns().stream().noneMatch(Column::isWritable)) {
      throw new Rejection(
          RecordErrorCode.TABLE_NOT_FOUND,
          "it has only nulls, from which no table can be made. Create the table, or set columnType");
    }
    writer.checkKeyHasColumns();
  }

  private void rewrite(TableSchema schema, boolean finalCheck) {
    RowWriter oldWriter = writer;
    Rows oldRows = rows;
    writer = new RowWriter(schema, target.options(), keyColumns);
    rows = intake.newRows();
    try (ChangeCursor changes = oldRows.read()) {
      while (changes.hasNext()) {
        Change change = changes.next();
        RowChange event = oldWriter.read(change);
        try {
          if (finalCheck && change.operation() != Operation.TRUNCATE) {
            checkLoadable();
          }
          // A table that does not exist is as empty as a truncate could make it.
          if (!finalCheck || schema.exists()) {
            rows.add(writer.write(event, change.number()));
          }
        } catch (Rejection rejection) {
          lateRejects.reject(target, change.number(), event, rejection);
        }
      }
    }
  }

  BatchSpec spec(long fileBytes) {
    return new BatchSpec(
        target.key().workspace(),
        target.table(),
        writer.schema().columns(),
        target.options().rows().drift(),
        fileBytes,
        writer.mergeRules());
  }
}
