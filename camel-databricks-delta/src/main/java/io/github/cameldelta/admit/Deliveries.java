package io.github.cameldelta.admit;

import io.github.cameldelta.admit.EarlierAttempt.Delivery;
import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.lane.Lane;
import io.github.cameldelta.lane.Outlet;
import io.github.cameldelta.spool.TableKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Hands one exchange's checked rows to their lanes, and follows them to their commits. */
final class Deliveries {
  private final Admission endpoint;
  private final Pipeline pipeline;
  private final EarlierAttempt attempt;
  private final Map<TableKey, Integer> handedIn = new HashMap<>();
  private final List<CompletableFuture<?>> commits = new ArrayList<>();
  private long rowCount;

  Deliveries(Admission endpoint, EarlierAttempt attempt) {
    this.endpoint = endpoint;
    this.pipeline = endpoint.pipeline();
    this.attempt = attempt;
  }

  /** How many rows have been handed in. */
  long rowCount() {
    return rowCount;
  }

  /** Notes a table that the exchange has records for. */
  void announce(Target target) {
    endpoint.targets().noteFed(target.key());
  }

  /** Returns once everything sent to the table so far, by anyone, is loaded. */
  void awaitLoaded(Target target) {
    // Opening the lane brings in what an earlier run left for it.
    pipeline.lanes().open(target.key(), pipeline.outlet());
    Admission.await(commits());
    Admission.await(pipeline.lanes().flush(pipeline.outlet(), target.key()::equals));
  }

  /** Puts the settled rows in their lanes: in the spool, or to wait for {@link #commits}. */
  void handIn(List<Draft> drafts, boolean spool) {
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
      endpoint.warnings().spooled();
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
}
