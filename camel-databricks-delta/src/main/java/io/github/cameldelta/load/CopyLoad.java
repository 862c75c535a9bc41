package io.github.cameldelta.load;

import io.github.cameldelta.change.Batch;
import io.github.cameldelta.change.ChangeCursor;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.lane.LoadException;
import io.github.cameldelta.lane.Loader;
import io.github.cameldelta.sql.CopyStatement;
import io.github.cameldelta.table.StagedColumn;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Appends a range of a batch with one COPY INTO. */
final class CopyLoad implements Loader.Load {
  private final Batch batch;
  private final LoadPlan plan;
  private final LoadSteps steps;
  private final List<StagedColumn> columns;
  private final List<String> names;
  private final Set<String> staged = ConcurrentHashMap.newKeySet();

  CopyLoad(Batch batch, LoadPlan plan, LoadSteps steps) {
    this.batch = batch;
    this.plan = plan;
    this.steps = steps;
    this.columns = StagedColumn.of(batch.spec().columns());
    this.names =
        IntStream.range(0, fileCount(batch, plan))
            .mapToObj(file -> plan.name() + "-" + file + "." + plan.extension())
            .toList();
  }

  /**
   * Depends only on what the spool stores, and must never change: a replay that named one file more
   * than the first attempt would load that file's rows again.
   */
  private static int fileCount(Batch batch, LoadPlan plan) {
    double bytes = (double) batch.byteCount() * plan.rowCount() / batch.rowCount();
    long wanted = Math.max(1, Math.round(bytes / batch.spec().fileBytes()));
    return (int) Math.min(wanted, Math.min(plan.rowCount(), CopyStatement.MAX_FILES));
  }

  @Override
  public LoadPlan plan() {
    return plan;
  }

  @Override
  public void stage() {
    steps.runAll(
        IntStream.range(0, names.size())
            .filter(file -> !staged.contains(names.get(file)))
            .<Runnable>mapToObj(file -> () -> stage(file))
            .toList());
  }

  private void stage(int file) {
    try (ChangeCursor changes = batch.read(startOf(file), startOf(file + 1))) {
      steps.put(names.get(file), columns, changes.rows(), startOf(file + 1) - startOf(file));
    }
    staged.add(names.get(file));
  }

  private long startOf(int file) {
    return plan.from() + plan.rowCount() * file / names.size();
  }

  @Override
  public void run() {
    try {
      steps.copy(batch.spec(), plan, names);
    } catch (LoadException e) {
      if (e.kind() == LoadException.Kind.FILE_MISSING) {
        staged.clear();
      }
      throw e;
    }
  }

  @Override
  public void fence() {
    staged.clear();
    names.forEach(steps::revoke);
  }

  @Override
  public void purge() {
    steps.purge(List.copyOf(staged));
  }
}
