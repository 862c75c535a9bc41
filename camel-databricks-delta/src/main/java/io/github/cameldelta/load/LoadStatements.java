package io.github.cameldelta.load;

import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.Drift;
import io.github.cameldelta.table.Growth;
import io.github.cameldelta.table.TableSchema;
import io.github.cameldelta.table.Widening;
import io.github.cameldelta.warehouse.Warehouse;
import io.github.cameldelta.warehouse.WarehouseException;
import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs a load's statement against a table that others may have changed since it was read. */
final class LoadStatements {
  /** How a statement fails whose struct lacks a field that the table's has gained. */
  private static final Pattern STRUCT_MISMATCH =
      Pattern.compile(
          "DELTA_UPDATE_SCHEMA_MISMATCH.*|DATATYPE_MISMATCH.*|INCOMPATIBLE_DATA_FOR_TABLE.*|DELTA_INSERT_COLUMN_ARITY_MISMATCH");

  private final Warehouse warehouse;
  private final Schemas schemas;
  private final FilledColumns filled = new FilledColumns();

  LoadStatements(Warehouse warehouse, Schemas schemas) {
    this.warehouse = warehouse;
    this.schemas = schemas;
  }

  FilledColumns filled() {
    return filled;
  }

  /**
   * After a schema error, follows what was widened or dropped, adds what drift allows, and tries
   * again.
   *
   * @param files those that the statement reads
   */
  List<List<String>> run(
      BatchSpec spec, List<String> files, Function<List<Column>, String> statementFor) {
    try {
      return warehouse.execute(statementFor.apply(spec.columns()));
    } catch (WarehouseException e) {
      if (e.kind() != Kind.NOT_FOUND
          && e.kind() != Kind.SCHEMA_CHANGED
          && !STRUCT_MISMATCH.matcher(e.errorClass()).matches()) {
        throw e;
      }
      TableSchema schema = schemas.reread(spec.table());
      List<Column> columns = new ArrayList<>();
      for (Column column : spec.columns()) {
        boolean dropped = schema.exists() && schema.indexOf(column.name()) < 0;
        columns.add(
            dropped && filled.isEmpty(files, columns.size())
                ? column.filledBy(Column.Filler.WAREHOUSE)
                : widened(column, schema));
      }
      if (!restoreColumns(spec, columns, schema) && columns.equals(spec.columns())) {
        throw e;
      }
      return warehouse.execute(statementFor.apply(columns));
    }
  }

  private static Column widened(Column column, TableSchema schema) {
    int position = schema.indexOf(column.name());
    Column current = position < 0 ? column : schema.columns().get(position);
    return Widening.isLossless(column.type(), current.type())
        ? column.withType(current.type())
        : column;
  }

  /** Returns whether the table lacked something that drift may add. */
  private boolean restoreColumns(BatchSpec spec, List<Column> columns, TableSchema schema) {
    List<Column> lacking = schema.lacking(columns.stream().filter(Column::isWritable).toList());
    boolean allowed =
        schema.exists() ? spec.drift() != Drift.NONE : spec.drift() == Drift.CREATE_TABLES;
    return allowed
        && !lacking.isEmpty()
        && schemas.extend(spec.table(), new Growth(lacking, List.of()), spec.design()).exists();
  }
}
