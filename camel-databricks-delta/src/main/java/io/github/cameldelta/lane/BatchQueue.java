package io.github.cameldelta.lane;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.OutcomeUnknownException;
import io.github.cameldelta.table.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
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
  private final LaneOutlets outlets = new LaneOutlets();
  private final Fences fences = new Fences();

  /** Stands for the attempt that is submitted, running or timed. Stale tasks see it changed. */
  private @Nullable Object turn;

  /** Whether an attempt is running. Even one that has lost its turn must end before the next. */
  private boolean running;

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
    if (head != null && stopped && hasBetterOutlet(head)) {
      dropLoad(head);
    }
    advance();
  }

  /** Hands the outlet's spooled rows to the others, if any. Returns whether there are none. */
  synchronized boolean detach(Outlet outlet) {
    if (!outlets.remove(outlet)) {
      return outlets.isEmpty();
    }
    for (QueuedBatch batch : List.copyOf(batches)) {
      BatchLoad load = batch.load;
      if (!batches.contains(batch)) {
        continue;
      }
      if (batch.isAcknowledged() ? outlets.isEmpty() : batch.origin == outlet) {
        leave(batch);
      } else if (load != null && load.outlet == outlet) {
        dropLoad(batch);
      }
    }
    if (!running) {
      // The next attempt may be waiting for a thread of a pool that is about to be shut down.
      turn = null;
    }
    advance();
    return outlets.isEmpty();
  }

  private void leave(QueuedBatch batch) {
    if (batch.isAcknowledged()) {
      batch.sync();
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
    if (turn == null && !running) {
      Object mine = new Object();
      turn = mine;
      submit(head, mine);
    }
    QueuedBatch second = batches.stream().skip(1).findFirst().orElse(null);
    if (second != null && second.isClosed() && second.load == null && lastFailure == null) {
      BatchLoad load = loadOf(second);
      load.outlet.staging.execute(load::prepare);
    }
  }

  private synchronized void submit(QueuedBatch head, Object mine) {
    if (turn == mine) {
      outlets.bestFor(head).loads.execute(() -> attempt(head, mine));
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
      running = true;
    }
    LoadException failure = load.step();
    synchronized (this) {
      running = false;
      boolean current = turn == mine;
      turn = null;
      if (failure == null && head == batches.peekFirst()) {
        succeeded(head);
      } else if (failure != null && current) {
        failed(head, load, failure);
      }
      advance();
    }
  }

  private void succeeded(QueuedBatch head) {
    lastFailure = null;
    stopped = false;
    head.retries = null;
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
    if (head.retries == null) {
      head.retries = new Retries(load.outlet.batching.retry(), scheduler::nanoTime);
    }
    Retries.Verdict verdict = head.retries.after(failure);
    if (verdict.spent() && !head.isAcknowledged()) {
      load.giveUp();
      fail(head, failure.reason());
      return;
    }
    if (failure.kind() == LoadException.Kind.FATAL) {
      head.noteRefused(load.outlet);
      if (hasBetterOutlet(head)) {
        dropLoad(head);
        if (!head.refusedOutlets.contains(outlets.bestFor(head))) {
          return;
        }
      }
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
      load.giveUp();
      fail(head, failure.reason());
    } else if (ends.size() > 1) {
      load.narrowTo(ends.get(ends.size() / 2 - 1));
    } else if (head.rows.spec().merge() != null) {
      head.failFirstWaiter(cannotLoad(failure.reason()));
      fail(head, BEHIND_A_FAILURE + failure.reason());
    } else {
      load.settle(ends.get(0));
      head.failFirstWaiter(cannotLoad(failure.reason()));
      succeeded(head);
    }
  }

  /** Tells everyone who waits, and keeps the acknowledged rows. */
  private void failWaiting(String reason) {
    for (QueuedBatch batch : List.copyOf(batches)) {
      if (!batch.isAcknowledged()) {
        remove(batch);
      }
      batch.failAll(cannotLoad(reason));
    }
  }

  private void fail(QueuedBatch batch, String reason) {
    fail(batch, reason, cannotLoad(reason));
  }

  private void fail(QueuedBatch batch, String reason, DatabricksDeltaException ifNotLoaded) {
    BatchLoad load = batch.load;
    List<QueuedBatch> behind = batches.stream().dropWhile(other -> other != batch).skip(1).toList();
    remove(batch);
    // In this order, since a load that is ending right now settles its rows and only then is sure.
    boolean unknown = load != null && load.mayHaveRun();
    batch.completeSettled();
    batch.failAll(
        unknown
            ? new OutcomeUnknownException(
                "Cannot tell whether rows were loaded into %s: %s. Look before sending them again."
                    .formatted(table, reason))
            : ifNotLoaded);
    // Later changes must not overtake those that their source will now send again.
    for (QueuedBatch later : behind) {
      if (batch.rows.spec().merge() != null && !later.isAcknowledged()) {
        remove(later);
        later.failAll(cannotLoad(BEHIND_A_FAILURE + reason));
      }
    }
  }

  private DatabricksDeltaException cannotLoad(String reason) {
    return new DatabricksDeltaException("Cannot load %s: %s.".formatted(table, reason));
  }

  /** Takes a batch of waiting exchanges back, unless its load has begun. */
  synchronized void withdraw(QueuedBatch batch, DatabricksDeltaException why) {
    if (!batch.started && batches.contains(batch)) {
      fail(batch, "they waited too long", why);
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
      batch.load = new BatchLoad(batch.rows, outlets.bestFor(batch), scheduler, fences);
    }
    return batch.load;
  }

  private boolean hasBetterOutlet(QueuedBatch batch) {
    return batch.load != null && batch.load.outlet != outlets.bestFor(batch);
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
