package io.github.cameldelta.load;

import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.lane.Loader;
import io.github.cameldelta.sql.TableStatements;
import io.github.cameldelta.warehouse.WarehouseException;

/** Empties a table. It has no file to stage or purge. */
record TruncateLoad(BatchSpec spec, LoadPlan plan, LoadStatements statements)
    implements Loader.Load {

  @Override
  public void stage() {}

  @Override
  public void run() {
    try {
      statements.run(spec, columns -> TableStatements.truncate(spec.table()));
    } catch (WarehouseException e) {
      throw Failures.of(e);
    }
  }

  @Override
  public void purge() {}
}
