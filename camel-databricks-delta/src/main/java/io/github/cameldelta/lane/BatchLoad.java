package io.github.cameldelta.lane;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.lane.LoadException.Kind;
import io.github.cameldelta.lane.Loader.Load;
import io.github.cameldelta.spool.PendingBatch;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one closed batch through its loads, a step at a time, outside the lane's lock. */
final class BatchLoad {
  private static final Logger LOG = LoggerFactory.getLogger(BatchLoad.class);

  final Outlet outlet;
  private final PendingBatch batch;
  private final Scheduler scheduler;
  private final Fences fences;

  // Held for a whole step, so that a step waits for the staging that was begun for it.
  private final ReentrantLock working = new ReentrantLock();
  private @Nullable Load current;
  private volatile long limit;
  private volatile boolean mayHaveRun;
  private volatile boolean abandoned;

  BatchLoad(PendingBatch batch, Outlet outlet, Scheduler scheduler, Fences fences) {
    this.fences = fences;
    this.batch = batch;
    this.outlet = outlet;
    this.scheduler = scheduler;
    this.limit = batch.rowCount();
    this.mayHaveRun = batch.unsettledPlan() != null;
  }

  /** Stages the first load while the batch ahead is loading. */
  void prepare() {
    if (!working.tryLock()) {
      return;
    }
    try {
      if (!abandoned && batch.settled() < batch.rowCount()) {
        nextLoad().stage();
      }
    } catch (RuntimeException e) {
      LOG.debug("Cannot stage ahead of time; the load will try again: {}", e.getMessage());
    } finally {
      unlock();
    }
  }

  /** Makes one attempt at the next load. Returns how it failed, or null if it is committed. */
  @Nullable LoadException step() {
    working.lock();
    try {
      attempt();
      return null;
    } catch (LoadException e) {
      return e;
    } catch (DatabricksDeltaException e) {
      // The local disk failed. It may well have room again later.
      return new LoadException(Kind.PASSING, String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      LOG.error("A load of {} failed in a way that is a bug", batch.spec().table(), e);
      return new LoadException(Kind.FATAL, "an unexpected " + e.getClass().getName() + " (logged)");
    } finally {
      unlock();
    }
  }

  private void attempt() {
    long started = scheduler.nanoTime();
    Load load = nextLoad();
    load.stage();
    fences.raise();
    batch.begin(load.plan());
    run(load);
    settle(load.plan().to());
    LOG.info(
        "Loaded {} rows into {} in {} ms",
        load.plan().rowCount(),
        batch.spec().table(),
        (scheduler.nanoTime() - started) / 1_000_000);
  }

  private void run(Load load) {
    boolean before = mayHaveRun;
    // Set first, since whoever abandons the load must see it while the statement is running.
    mayHaveRun = true;
    try {
      if (abandoned) {
        throw new LoadException(Kind.FATAL, "the endpoint stopped");
      }
      load.run();
    } catch (LoadException e) {
      mayHaveRun = before || e.leavesOutcomeUnknown();
      if (!mayHaveRun) {
        // Frees the rows from this plan, since they may next go to another stagingLocation.
        batch.settle(load.plan().from());
      }
      throw e;
    }
  }

  private Load nextLoad() {
    if (current == null) {
      LoadPlan plan = batch.unsettledPlan();
      current =
          plan != null
              ? outlet.loader.resume(batch, plan)
              : outlet.loader.plan(batch, batch.settled(), limit);
    }
    return current;
  }

  /** Where the load that just failed ends. */
  long attemptedEnd() {
    return current == null ? limit : current.plan().to();
  }

  /** Drops the refused load. The next one ends at {@code position} or before. */
  void narrowTo(long position) {
    settle(batch.settled());
    limit = position;
  }

  /** Moves past the rows before {@code position}, whether they were loaded or given up. */
  void settle(long position) {
    working.lock();
    try {
      batch.settle(position);
      mayHaveRun = false;
      purge();
      if (position >= limit) {
        limit = batch.rowCount();
      }
    } finally {
      working.unlock();
    }
  }

  /** Whether the rows of the current load may be in the table. */
  boolean mayHaveRun() {
    return mayHaveRun;
  }

  /** Leaves the load that just failed, if it may yet commit, for the next load to fence off. */
  void giveUp() {
    if (current != null && mayHaveRun) {
      fences.add(outlet, current);
    }
  }

  /** Starts no more statements. The files stay only if one may still need them. */
  void abandon() {
    abandoned = true;
    if (working.tryLock()) {
      unlock();
    }
  }

  private void unlock() {
    if (abandoned && !mayHaveRun) {
      purge();
    }
    working.unlock();
  }

  private void purge() {
    if (current != null) {
      current.purge();
      current = null;
    }
  }
}
