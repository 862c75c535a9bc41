package io.github.cameldelta.load;

import io.github.cameldelta.change.Batch;
import io.github.cameldelta.change.Fold;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.change.MergeRules;
import io.github.cameldelta.lane.LoadException;
import io.github.cameldelta.lane.Loader;
import io.github.cameldelta.staging.StagingLocation;
import io.github.cameldelta.warehouse.Warehouse;

/** Loads batches through one warehouse and one staging location. */
public final class DeltaLoader implements Loader {
  // Folding is the one step that holds rows in memory, and a dozen threads may be at it.
  private static final long MAX_FOLD_BYTES = Runtime.getRuntime().maxMemory() / 32;

  // Rows take about this many times more room as objects than in the spool.
  private static final int HEAP_BYTES_PER_SPOOL_BYTE = 4;

  private final StagingLocation location;
  private final LoadTools tools;

  public DeltaLoader(
      Warehouse warehouse, Schemas schemas, StagingLocation location, StagedFiles files) {
    this.location = location;
    this.tools =
        new LoadTools(
            files, new LoadStatements(warehouse, schemas), new ScratchTables(warehouse, files));
  }

  @Override
  public Load plan(Batch batch, long from, long limit) {
    MergeRules merge = batch.spec().merge();
    if (merge == null) {
      return new CopyLoad(batch, planOf(batch, from, limit), tools);
    }
    long maxBytes = Math.min(batch.spec().fileBytes() * HEAP_BYTES_PER_SPOOL_BYTE, MAX_FOLD_BYTES);
    Fold fold = MergeLoad.fold(batch, merge, from, limit, maxBytes);
    LoadPlan plan = planOf(batch, from, from + fold.changeCount());
    return fold.isTruncate()
        ? new TruncateLoad(batch.spec(), plan, tools.statements())
        : MergeLoad.fresh(batch, merge, plan, tools, fold);
  }

  private LoadPlan planOf(Batch batch, long from, long to) {
    String prefix = location.filePrefix().isEmpty() ? "load" : location.filePrefix();
    // Not random, so that a replay overwrites what a crash left half staged.
    String name =
        String.join("-", prefix, batch.spec().table().slug(), batch.id(), from + "-" + to);
    return new LoadPlan(from, to, location.directory(), name, tools.files().extension());
  }

  @Override
  public Load resume(Batch batch, LoadPlan plan) {
    if (!canResume(plan)) {
      throw new LoadException(
          LoadException.Kind.FATAL,
          "a load from %s may have run, and only from there can it safely run again."
                  .formatted(plan.directory())
              + " Start once with the earlier stagingLocation and stagingFilePrefix");
    }
    MergeRules merge = batch.spec().merge();
    if (merge == null) {
      return new CopyLoad(batch, plan, tools);
    }
    return MergeLoad.fold(batch, merge, plan.from(), plan.from() + 1, 1).isTruncate()
        ? new TruncateLoad(batch.spec(), plan, tools.statements())
        : MergeLoad.resumed(batch, merge, plan, tools);
  }

  @Override
  public boolean canResume(LoadPlan plan) {
    return plan.directory().equals(location.directory());
  }
}
