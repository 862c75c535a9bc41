package io.github.cameldelta.admit;

import io.github.cameldelta.admit.EarlierAttempt.Delivery;
import io.github.cameldelta.api.Operation;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.lane.Lane;
import io.github.cameldelta.lane.Outlet;
import io.github.cameldelta.source.Event.RowChange;
import io.github.cameldelta.spool.Intake;
import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.table.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sorts the rows of one exchange by table, and hands them to their lanes once all are checked. */
final class Drafts implements AutoCloseable {
  private final Pipeline pipeline;
  private final EarlierAttempt attempt;
  private final Draft.LateRejects lateRejects;
  private final Intake intake;
  private final List<Draft> drafts = new ArrayList<>();
  private final Map<TableKey, Draft> latest = new HashMap<>();
  private final Map<TableKey, Integer> handedIn = new HashMap<>();
  private final List<CompletableFuture<?>> commits = new ArrayList<>();
  private long rowCount;

  Drafts(Pipeline pipeline, EarlierAttempt attempt, Draft.LateRejects lateRejects) {
    this.pipeline = pipeline;
    this.attempt = attempt;
    this.lateRejects = lateRejects;
    this.intake = new Intake(pipeline.scratch());
  }

  /** How many rows have been handed in. */
  long rowCount() {
    return rowCount;
  }

  /** Takes the row, or throws a {@link Rejection}. */
  void add(Target target, RowChange event, long number) {
    Draft draft = latest.get(target.key());
    if (draft == null) {
      pipeline.lanes().checkRoomFor(target.key(), latest.keySet());
    }
    List<String> keys = keyColumns(target, event, draft);
    if (draft == null || !draft.keyColumns().equals(keys)) {
      draft = new Draft(target, keys, pipeline.tables(), intake, lateRejects);
      drafts.add(draft);
      latest.put(target.key(), draft);
    }
    draft.add(event, number);
  }

  private List<String> keyColumns(Target target, RowChange event, @Nullable Draft current) {
    MergeOptions merge = target.options().merge();
    if (merge == null) {
      return List.of();
    } else if (event.operation() == Operation.TRUNCATE) {
      return current == null ? List.of() : current.keyColumns();
    } else if (!merge.keyColumns().isEmpty()) {
      return merge.keyColumns();
    } else if (!event.keyColumns().isEmpty()) {
      return event.keyColumns();
    }
    List<String> declared = pipeline.tables().primaryKey(target.table());
    if (declared.isEmpty()) {
      boolean exists = pipeline.tables().recheck(target.table()).exists();
      declared = pipeline.tables().primaryKey(target.table());
      if (declared.isEmpty()) {
        // A table that is missing for good is the cause to report, and ignoreMissingTable's case.
        target.options().rows().checkTable(exists);
        throw new Rejection(
            RecordErrorCode.MISSING_KEY,
            "no key columns are known. Set keyColumns or the header CamelDatabricksDeltaKeyColumns,"
                + " or declare the table's primary key");
      }
    }
    return declared;
  }

  /** Runs the DDL that the rows so far need. This may still reject some of them. */
  void settle() {
    drafts.forEach(Draft::settle);
    drafts.removeIf(draft -> draft.rows().rowCount() == 0);
    intake.finish();
  }

  /** Puts the settled rows in their lanes: in the spool, or to wait for {@link #commits}. */
  void handIn(boolean spool) {
    Outlet outlet = pipeline.outlet();
    List<Runnable> cleared = new ArrayList<>();
    // Every table must have room before any takes rows, or a refusal would leave some loaded.
    for (Draft draft : drafts) {
      Lane lane = pipeline.lanes().open(draft.target().key(), outlet);
      BatchSpec spec = draft.spec(outlet.batching().batchBytes());
      lane.awaitRoom(outlet, spec, draft.rows().byteCount());
      cleared.add(() -> handIn(draft, spec, lane, spool));
    }
    cleared.forEach(Runnable::run);
    drafts.clear();
    latest.clear();
  }

  private void handIn(Draft draft, BatchSpec spec, Lane lane, boolean spool) {
    TableKey table = draft.target().key();
    Delivery delivery = new Delivery(table, handedIn.merge(table, 1, Integer::sum));
    rowCount += draft.rows().rowCount();
    if (attempt.wasAccepted(delivery)) {
      return;
    }
    Outlet outlet = pipeline.outlet();
    if (spool) {
      lane.spool(outlet, spec, draft.rows());
      attempt.noteAccepted(delivery);
    } else {
      commits.add(
          lane.commit(outlet, spec, draft.rows()).thenRun(() -> attempt.noteAccepted(delivery)));
    }
  }

  /** Ends when every commit has, whether or not one of them failed. */
  CompletableFuture<@Nullable Void> commits() {
    return CompletableFuture.allOf(commits.toArray(CompletableFuture<?>[]::new));
  }

  @Override
  public void close() {
    intake.close();
  }
}
