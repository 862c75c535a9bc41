package io.github.cameldelta.load;

import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.Drift;
import io.github.cameldelta.table.StagedColumn;
import io.github.cameldelta.table.TableSchema;
import io.github.cameldelta.warehouse.Warehouse;
import io.github.cameldelta.warehouse.WarehouseException;
import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.util.List;

/** Runs a load's statement against a table that others may have changed since it was read. */
final class LoadStatements {
  private final Warehouse warehouse;
  private final Schemas schemas;

  LoadStatements(Warehouse warehouse, Schemas schemas) {
    this.warehouse = warehouse;
    this.schemas = schemas;
  }

  List<List<String>> run(BatchSpec spec, String sql) {
    try {
      return warehouse.execute(sql);
    } catch (WarehouseException e) {
      boolean aboutSchema = e.kind() == Kind.NOT_FOUND || e.kind() == Kind.SCHEMA_CHANGED;
      if (!aboutSchema || !restoreColumns(spec)) {
        throw e;
      }
      return warehouse.execute(sql);
    }
  }

  /** Reads the schema again. Returns whether it lacked something that drift may add, and did. */
  private boolean restoreColumns(BatchSpec spec) {
    TableSchema schema = schemas.reread(spec.table());
    List<Column> lacking =
        schema.lacking(StagedColumn.of(spec.columns()).stream().map(StagedColumn::column).toList());
    boolean allowed =
        schema.exists() ? spec.drift() != Drift.NONE : spec.drift() == Drift.CREATE_TABLES;
    return allowed && !lacking.isEmpty() && schemas.extend(spec.table(), lacking).exists();
  }
}
