package io.github.cameldelta.lane;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.OutcomeUnknownException;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.table.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Loads one table's batches, oldest first and one at a time. This is the only loop that retries a
 * load. It has no thread of its own, and holds none while it waits to retry.
 */
final class BatchQueue {
  private static final Logger LOG = LoggerFactory.getLogger(BatchQueue.class);
  private static final int SINGLE_ROW_LOADS_TO_WARN = 5;
  private static final String BEHIND_A_FAILURE = "rows sent earlier must load first, and cannot: ";

  private final TableName table;
  private final Scheduler scheduler;
  private final DiskBudget.Share disk;
  private final Deque<QueuedBatch> batches = new ArrayDeque<>();
  private final List<Outlet> outlets = new ArrayList<>();

  /** Stands for the attempt that is submitted, running or timed. Stale tasks see it changed. */
  private @Nullable Object turn;

  private @Nullable LoadException lastFailure;
  private boolean stopped;
  private int singleRowLoads;

  BatchQueue(TableName table, Scheduler scheduler, DiskBudget.Share disk) {
    this.table = table;
    this.scheduler = scheduler;
    this.disk = disk;
  }

  synchronized boolean isAttached(Outlet outlet) {
    return outlets.contains(outlet);
  }

  synchronized void attach(Outlet outlet) {
    outlets.add(outlet);
    QueuedBatch head = batches.peekFirst();
    if (head != null && head.load != null && head.load.outlet != outletFor(head)) {
      // The load was stuck for want of an endpoint that stages where its plan does.
      dropLoad(head);
    }
    advance();
  }

  /** Hands the outlet's spooled rows to the others, if any. Returns whether there are none. */
  synchronized boolean detach(Outlet outlet) {
    outlets.remove(outlet);
    for (QueuedBatch batch : List.copyOf(batches)) {
      BatchLoad load = batch.load;
      if (batch.isAcknowledged() ? outlets.isEmpty() : batch.origin == outlet) {
        leave(batch);
      } else if (load != null && load.outlet == outlet) {
        dropLoad(batch);
      }
    }
    advance();
    return outlets.isEmpty();
  }

  private void leave(QueuedBatch batch) {
    if (batch.isAcknowledged()) {
      LOG.warn(
          "{} rows for {} stay in the spool, and will load when an endpoint for it next starts",
          batch.rows.rowCount() - batch.rows.settled(),
          table);
    }
    fail(batch, "the endpoint stopped first. Raise shutdownTimeout");
  }

  synchronized @Nullable QueuedBatch last() {
    return batches.peekLast();
  }

  /** Only the last batch can take rows, so this closes the one before. */
  synchronized void add(QueuedBatch batch) {
    QueuedBatch last = batches.peekLast();
    if (last != null) {
      last.close();
    }
    batches.add(batch);
  }

  /** Starts the first batch if it is ready, and stages the second meanwhile. */
  synchronized void advance() {
    QueuedBatch head = batches.peekFirst();
    if (head == null || !head.isReady() || outlets.isEmpty()) {
      return;
    }
    if (turn == null) {
      Object mine = new Object();
      turn = mine;
      submit(head, mine);
    }
    Iterator<QueuedBatch> inOrder = batches.iterator();
    QueuedBatch second = batches.size() > 1 && inOrder.next() == head ? inOrder.next() : null;
    if (second != null && second.isClosed() && second.load == null && lastFailure == null) {
      BatchLoad load = loadOf(second);
      load.outlet.staging.execute(load::prepare);
    }
  }

  private synchronized void submit(QueuedBatch head, Object mine) {
    if (turn == mine) {
      outletFor(head).loads.execute(() -> attempt(head, mine));
    }
  }

  private void attempt(QueuedBatch head, Object mine) {
    BatchLoad load;
    synchronized (this) {
      if (turn != mine) {
        return;
      }
      // Closing only now lets the batch grow while it waits for a thread.
      head.close();
      head.started = true;
      head.setTimer(null);
      load = loadOf(head);
    }
    LoadException failure = load.step();
    synchronized (this) {
      if (turn == mine) {
        turn = null;
        if (failure == null) {
          succeeded(head);
        } else {
          failed(head, load, failure);
        }
        advance();
      }
    }
  }

  private void succeeded(QueuedBatch head) {
    lastFailure = null;
    stopped = false;
    head.completeSettled();
    if (head.rows.settled() == head.rows.rowCount()) {
      remove(head);
      noteSize(head);
    }
  }

  private void noteSize(QueuedBatch loaded) {
    if (singleRowLoads < SINGLE_ROW_LOADS_TO_WARN) {
      singleRowLoads = loaded.rows.rowCount() == 1 ? singleRowLoads + 1 : 0;
      if (singleRowLoads == SINGLE_ROW_LOADS_TO_WARN) {
        LOG.warn(
            "The last {} loads of {} held one row each, and every load costs warehouse time. {}",
            singleRowLoads,
            table,
            loaded.isAcknowledged()
                ? "Raise batchInterval or batchSize, or flush less often."
                : "Send lists of records, or set acknowledge=spool.");
      }
    }
  }

  private void failed(QueuedBatch head, BatchLoad load, LoadException failure) {
    if (failure.kind() == LoadException.Kind.REFUSED_ROWS && !head.isAcknowledged()) {
      isolate(head, load, failure);
      return;
    }
    Retries.Verdict verdict = load.verdictOn(failure);
    if (verdict.spent() && !head.isAcknowledged()) {
      giveUp(head, failure.reason());
      return;
    }
    lastFailure = failure;
    stopped = failure.needsAction();
    LOG.atLevel(verdict.spent() ? Level.ERROR : Level.WARN)
        .log(
            "Cannot load {}; its rows are kept, and the next attempt is in {} ms: {}",
            table,
            verdict.delay().toMillis(),
            failure.reason());
    if (verdict.spent()) {
      failWaiting(BEHIND_A_FAILURE + failure.reason());
    }
    Object mine = new Object();
    turn = mine;
    head.setTimer(scheduler.schedule(verdict.delay(), () -> submit(head, mine)));
  }

  /** Halves a refused load between exchanges until the one at fault is alone, then fails it. */
  private void isolate(QueuedBatch head, BatchLoad load, LoadException failure) {
    List<Long> ends = head.exchangeEndsUpTo(load.attemptedEnd());
    if (load.mayHaveRun()) {
      // Under new names, the rows of an attempt that did commit would load again.
      giveUp(head, failure.reason());
    } else if (ends.size() > 1) {
      load.narrowTo(ends.get(ends.size() / 2 - 1));
    } else if (head.rows.spec().merge() != null) {
      head.failFirstWaiter(cannotLoad(failure.reason()));
      failWaiting(BEHIND_A_FAILURE + failure.reason());
    } else {
      load.settle(ends.get(0));
      head.failFirstWaiter(cannotLoad(failure.reason()));
      succeeded(head);
    }
  }

  /** Later changes must not overtake those that their source will now send again. */
  private void giveUp(QueuedBatch head, String reason) {
    fail(head, reason);
    if (head.rows.spec().merge() != null) {
      failWaiting(BEHIND_A_FAILURE + reason);
    }
  }

  private void failWaiting(String reason) {
    for (QueuedBatch batch : List.copyOf(batches)) {
      if (batch.isAcknowledged()) {
        batch.failAll(cannotLoad(reason));
      } else {
        fail(batch, reason);
      }
    }
  }

  private void fail(QueuedBatch batch, String reason) {
    BatchLoad load = batch.load;
    remove(batch);
    batch.failAll(
        load != null && load.mayHaveRun()
            ? new OutcomeUnknownException(
                "Cannot tell whether rows were loaded into %s: %s. Look before sending them again."
                    .formatted(table, reason))
            : cannotLoad(reason));
  }

  private DatabricksDeltaException cannotLoad(String reason) {
    return new DatabricksDeltaException("Cannot load %s: %s.".formatted(table, reason));
  }

  /** Takes a batch of waiting exchanges back, unless its load has begun. */
  synchronized void withdraw(QueuedBatch batch, DatabricksDeltaException why) {
    if (!batch.started && batches.contains(batch)) {
      remove(batch);
      batch.failAll(why);
      advance();
    }
  }

  private void remove(QueuedBatch batch) {
    dropLoad(batch);
    batch.setTimer(null);
    batch.rows.release();
    batches.remove(batch);
    disk.add(-batch.rows.byteCount());
  }

  private void dropLoad(QueuedBatch batch) {
    if (batch == batches.peekFirst()) {
      turn = null;
      lastFailure = null;
      stopped = false;
    }
    if (batch.load != null) {
      batch.load.abandon();
      batch.load = null;
    }
  }

  private BatchLoad loadOf(QueuedBatch batch) {
    if (batch.load == null) {
      batch.load = new BatchLoad(batch.rows, outletFor(batch), scheduler);
    }
    return batch.load;
  }

  /** The outlet that the batch came through, or else any that can carry on with it. */
  private Outlet outletFor(QueuedBatch batch) {
    LoadPlan plan = batch.rows.unsettledPlan();
    List<Outlet> able =
        outlets.stream().filter(outlet -> plan == null || outlet.loader.canResume(plan)).toList();
    if (able.contains(batch.origin)) {
      return batch.origin;
    }
    return (able.isEmpty() ? outlets : able).get(0);
  }

  /** The error for new exchanges while acknowledged rows are stuck, or null. */
  synchronized @Nullable DatabricksDeltaException stoppage() {
    if (!stopped || lastFailure == null) {
      return null;
    }
    return cannotLoad(
        "it is stopped until its spooled rows load, which is retried at growing intervals and on"
            + " restart. The last attempt failed: "
            + lastFailure.reason());
  }

  synchronized String describe() {
    long rows = batches.stream().mapToLong(b -> b.rows.rowCount() - b.rows.settled()).sum();
    return "%d rows and %d bytes are pending%s"
        .formatted(
            rows, disk.bytes(), lastFailure == null ? "" : "; last error: " + lastFailure.reason());
  }
}
