package io.github.cameldelta.lane;

import io.github.cameldelta.api.BackPressureException;
import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.TableStatus.Count;
import io.github.cameldelta.spool.ScratchBatch;
import io.github.cameldelta.spool.Segment;
import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.spool.TableSpool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way into one table: puts each exchange's rows in a batch, in the order of their arrival.
 *
 * <p>Its {@link BatchQueue} is the lock for everything here. Futures complete under that lock, so
 * whoever goes on from one must move to a thread of their own.
 */
public final class Lane {
  private static final Logger LOG = LoggerFactory.getLogger(Lane.class);
  private static final Duration CLAIM_INTERVAL = Duration.ofSeconds(10);

  private final TableKey key;
  private final Scheduler scheduler;
  private final DiskBudget.Share disk;
  private final LaneSpools spools;
  private final BatchQueue queue;
  private final Counters counters;

  /** Why the leftovers in an outlet's spool could not be read when that was last tried. */
  private record Unreadable(Outlet outlet, DatabricksDeltaException why) {}

  private @Nullable Unreadable unreadable;

  /** Takes the refused rows of earlier runs, whose own senders are gone. */
  private RefusedRows heir;

  Lane(
      TableKey key,
      Scheduler scheduler,
      DiskBudget.Share disk,
      Counters counters,
      RefusedRows heir) {
    this.counters = counters;
    this.heir = heir;
    this.key = key;
    this.scheduler = scheduler;
    this.disk = disk;
    this.spools = new LaneSpools(key);
    this.queue = new BatchQueue(key.table(), scheduler, disk, counters);
  }

  /** Lets the outlet send here, after queueing what earlier runs left in its spool. */
  void attach(Outlet outlet, RefusedRows refused) {
    synchronized (queue) {
      if (!queue.isAttached(outlet)) {
        checkOpen(outlet);
        heir = refused;
        claimWhenFree(outlet);
        queue.attach(outlet);
      }
    }
  }

  /** In a rolling restart, the process that is leaving still holds its rows for a while. */
  private void claimWhenFree(Outlet outlet) {
    synchronized (queue) {
      if (!outlet.closed && !claimLeftovers(outlet)) {
        var unused = scheduler.schedule(CLAIM_INTERVAL, () -> claimWhenFree(outlet));
      }
    }
  }

  private boolean claimLeftovers(Outlet outlet) {
    boolean claimed;
    try {
      claimed = spools.claimLeftovers(outlet.batching.spool(), segment -> replay(segment, outlet));
      unreadable = null;
    } catch (DatabricksDeltaException e) {
      unreadable = new Unreadable(outlet, e);
      throw e;
    }
    queue.advance();
    return claimed;
  }

  private void replay(Segment segment, Outlet outlet) {
    LOG.info(
        "Found {} rows for {} in the spool", segment.rowCount() - segment.settled(), key.table());
    QueuedBatch batch = new QueuedBatch(segment, outlet);
    batch.senders.add(segment.rowCount(), heir);
    batch.close();
    disk.add(segment.byteCount());
    queue.add(batch);
  }

  void detach(Outlet outlet) {
    synchronized (queue) {
      if (unreadable != null && unreadable.outlet() == outlet) {
        unreadable = null;
      }
      if (queue.detach(outlet)) {
        spools.releaseAll();
      }
    }
  }

  CompletableFuture<@Nullable Void> fenceOff(Outlet closed) {
    return queue.fenceOff(closed);
  }

  /**
   * Waits until the table can take the parcel.
   *
   * @throws BackPressureException if it cannot within {@code backPressureTimeout}
   */
  public void awaitRoom(Outlet outlet, Parcel parcel) {
    long bytes = parcel.rows().byteCount();
    Headroom headroom = parcel.kind() == Parcel.Kind.SPOOL ? outlet.headroom : null;
    synchronized (queue) {
      checkAccepting(outlet);
      boolean ordered = parcel.spec().merge() != null || parcel.kind() == Parcel.Kind.REPLACE;
      if (ordered && !claimLeftovers(outlet)) {
        throw new BackPressureException(
            "Cannot change %s yet: another process has earlier changes for it in %s."
                    .formatted(key.table(), outlet.batching.spool().root())
                + " Wait for it to stop, or give each instance its own spoolDirectory.");
      }
      if (disk.awaitRoom(bytes, headroom, Duration.ZERO)) {
        return;
      }
      QueuedBatch last = queue.last();
      if (last != null) {
        makeDue(last);
      }
    }
    Duration timeout = outlet.batching.backPressureTimeout();
    if (!disk.awaitRoom(bytes, headroom, timeout)) {
      throw new BackPressureException(
          "Cannot accept rows for %s: the spool had no room within %d ms (%s)."
                  .formatted(key.table(), timeout.toMillis(), queue.describe())
              + " Raise spoolMaxBytes or backPressureTimeout, free disk space, or send more slowly.");
    }
  }

  /** Gives the parcel its place. The result completes when its sender has what it waits for. */
  public CompletableFuture<@Nullable Void> send(Outlet outlet, Parcel parcel) {
    if (parcel.kind() != Parcel.Kind.SPOOL) {
      return commit(outlet, parcel);
    }
    spool(outlet, parcel);
    return CompletableFuture.completedFuture(null);
  }

  private void spool(Outlet outlet, Parcel parcel) {
    Batching batching = outlet.batching;
    synchronized (queue) {
      checkAccepting(outlet);
      QueuedBatch batch = queue.last();
      if (batch != null && batch.takes(outlet, parcel)) {
        append(batch, parcel);
      } else {
        batch = startSegment(outlet, parcel);
      }
      if (!batch.syncPlanned && !batching.spoolSync().isZero()) {
        planSync(batch, batching.spoolSync());
      }
      if (batch.rows.rowCount() >= batching.batchSize()
          || batch.rows.byteCount() >= batching.batchBytes()) {
        batch.close();
      }
      queue.advance();
    }
  }

  private QueuedBatch startSegment(Outlet outlet, Parcel parcel) {
    Batching batching = outlet.batching;
    TableSpool spool = spools.claim(batching.spool(), segment -> replay(segment, outlet));
    unreadable = null;
    Segment segment = spool.create(parcel.spec(), batching.spoolSync().isZero());
    QueuedBatch batch = new QueuedBatch(segment, outlet);
    try {
      append(batch, parcel);
    } catch (RuntimeException e) {
      segment.release();
      throw e;
    }
    queue.add(batch);
    batch.setTimer(scheduler.schedule(batching.batchInterval(), () -> makeDue(batch)));
    return batch;
  }

  private void append(QueuedBatch batch, Parcel parcel) {
    batch.rows.append(parcel.rows());
    batch.senders.add(batch.rows.rowCount(), parcel.refused());
    disk.add(parcel.rows().byteCount());
    counters.add(Count.ROWS_ACCEPTED, parcel.rows().rowCount());
  }

  private void makeDue(QueuedBatch batch) {
    synchronized (queue) {
      batch.makeDue();
      queue.advance();
    }
  }

  private void planSync(QueuedBatch batch, Duration delay) {
    batch.syncPlanned = true;
    var unused = scheduler.schedule(delay, () -> sync(batch));
  }

  private void sync(QueuedBatch batch) {
    synchronized (queue) {
      batch.syncPlanned = false;
    }
    batch.sync();
  }

  private CompletableFuture<@Nullable Void> commit(Outlet outlet, Parcel parcel) {
    synchronized (queue) {
      checkAccepting(outlet);
      QueuedBatch batch = queue.last();
      if (batch == null || !batch.takes(outlet, parcel)) {
        batch = startWaitingBatch(outlet, parcel);
      }
      long start = batch.rows.rowCount();
      append(batch, parcel);
      CompletableFuture<@Nullable Void> committed = batch.addWaiter(start);
      queue.advance();
      return committed;
    }
  }

  private QueuedBatch startWaitingBatch(Outlet outlet, Parcel parcel) {
    boolean replaces = parcel.kind() == Parcel.Kind.REPLACE;
    QueuedBatch batch = new QueuedBatch(new ScratchBatch(parcel.spec(), replaces), outlet);
    if (replaces) {
      batch.close();
    } else {
      batch.makeDue();
    }
    queue.add(batch);
    batch.setTimer(
        scheduler.schedule(
            outlet.batching.queueTimeout(), () -> queue.withdraw(batch, tooLong(outlet))));
    return batch;
  }

  /** Completes when everything that the lane holds now is in the table. */
  public CompletableFuture<@Nullable Void> flush(Outlet outlet) {
    synchronized (queue) {
      QueuedBatch last = queue.last();
      if (last == null) {
        return CompletableFuture.completedFuture(null);
      }
      DatabricksDeltaException stopped = queue.stoppage();
      if (stopped != null) {
        return CompletableFuture.failedFuture(stopped);
      }
      CompletableFuture<@Nullable Void> flushed = queue.allLoaded();
      Future<?> deadline =
          scheduler.schedule(
              outlet.batching.queueTimeout(), () -> flushed.completeExceptionally(tooLong(outlet)));
      var unused = flushed.whenComplete((done, failure) -> deadline.cancel(false));
      makeDue(last);
      return flushed;
    }
  }

  /** With the deadline of the outlet that its last rows came through. */
  CompletableFuture<@Nullable Void> flush() {
    synchronized (queue) {
      if (unreadable != null) {
        return CompletableFuture.failedFuture(unreadable.why());
      }
      QueuedBatch last = queue.last();
      return last == null ? CompletableFuture.completedFuture(null) : flush(last.origin);
    }
  }

  int retryNow() {
    synchronized (queue) {
      if (unreadable != null) {
        retryLeftovers(unreadable.outlet());
      }
      return queue.retryNow();
    }
  }

  private void retryLeftovers(Outlet outlet) {
    try {
      attach(outlet, heir);
      claimLeftovers(outlet);
    } catch (DatabricksDeltaException e) {
      reportUnreadable(key, e);
    }
  }

  static void reportUnreadable(TableKey key, DatabricksDeltaException why) {
    LOG.error("{} takes no records until this is mended: {}", key.table(), why.getMessage());
  }

  Outlook outlook() {
    synchronized (queue) {
      return unreadable == null
          ? queue.outlook()
          : queue.outlook().stoppedBy(String.valueOf(unreadable.why().getMessage()));
    }
  }

  /** Returns when no load that was given up can still commit. */
  public void raiseFences() {
    queue.raiseFences();
  }

  private BackPressureException tooLong(Outlet outlet) {
    return new BackPressureException(
        "Gave up after %d ms behind earlier loads of %s (%s)."
                .formatted(outlet.batching.queueTimeout().toMillis(), key.table(), queue.describe())
            + " Raise backPressureTimeout, or set queryTimeout to end statements that hang.");
  }

  private void checkAccepting(Outlet outlet) {
    checkOpen(outlet);
    DatabricksDeltaException stopped = queue.stoppage();
    if (stopped != null) {
      throw stopped;
    }
  }

  private void checkOpen(Outlet outlet) {
    if (outlet.closed) {
      throw new DatabricksDeltaException(
          "Cannot accept rows for %s: the endpoint has stopped.".formatted(key.table()));
    }
  }
}
