package io.github.cameldelta.load;

import io.github.cameldelta.change.Batch;
import io.github.cameldelta.change.ChangeCursor;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.lane.Loader;
import io.github.cameldelta.sql.CopyStatement;
import io.github.cameldelta.table.StagedColumn;
import io.github.cameldelta.warehouse.WarehouseException;
import java.util.List;
import java.util.stream.IntStream;

/** Appends a range of a batch with one COPY INTO. */
final class CopyLoad implements Loader.Load {
  private final Batch batch;
  private final LoadPlan plan;
  private final StagedFiles files;
  private final LoadStatements statements;
  private final List<StagedColumn> columns;
  private final List<String> names;
  private int staged;

  CopyLoad(Batch batch, LoadPlan plan, LoadTools tools) {
    this.batch = batch;
    this.plan = plan;
    this.files = tools.files();
    this.statements = tools.statements();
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
    if (staged == names.size()) {
      return;
    }

    try (ChangeCursor rows = batch.read(startOf(staged), plan.to())) {
      for (; staged < names.size(); staged++) {
        long count = startOf(staged + 1) - startOf(staged);
        files.put(names.get(staged), columns, () -> rows.next().cells(), count);
      }
    }
  }

  private long startOf(int file) {
    return plan.from() + plan.rowCount() * file / names.size();
  }

  @Override
  public void run() {
    try {
      statements.run(
          batch.spec(),
          current -> files.copyInto(batch.spec().table(), StagedColumn.of(current), plan, names));
    } catch (WarehouseException e) {
      if (e.kind() == WarehouseException.Kind.FILE_MISSING) {
        staged = 0;
      }
      throw Failures.of(e);
    }
  }

  @Override
  public void purge() {
    files.purge(names.subList(0, staged));
  }
}
