package io.github.cameldelta.lane;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.table.Rejection;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A component's lanes. Its endpoints share them, which is what keeps their records in order. */
public final class Lanes {

  private final Scheduler scheduler;
  private final DiskBudget budget;
  private final int maxTables;
  private final Map<TableKey, Lane> lanes = new ConcurrentHashMap<>();

  private final Statuses statuses;
  private final Set<TableKey> reported = new HashSet<>();
  private @Nullable Long drainingSince;

  public Lanes(Scheduler scheduler, long spoolMaxBytes, int maxTables) {
    this.maxTables = maxTables;
    this.scheduler = scheduler;
    this.statuses = new Statuses(lanes::get, maxTables);
    this.budget = new DiskBudget(spoolMaxBytes);
  }

  /**
   * Counts the table against {@code maxTables}, before any statement is spent on it.
   *
   * @throws Rejection if there is no room for another
   */
  public void checkRoomFor(TableKey key, Set<TableKey> alsoWanted) {
    if (lanes.containsKey(key)) {
      return;
    }
    if (lanes.size() + alsoWanted.stream().filter(k -> !lanes.containsKey(k)).count()
        >= maxTables) {
      throw new Rejection(
          RecordErrorCode.UNROUTABLE,
          "the component already loads %d tables. Raise maxTables".formatted(maxTables));
    }
  }

  /** The table's lane, with whatever its spool held queued ahead of any new record. */
  public Lane open(TableKey key, Outlet outlet, RefusedRows refused) {
    Lane lane = lanes.get(key);
    if (lane == null) {
      Counters own = statuses.countersOf(key);
      lane =
          lanes.computeIfAbsent(key, k -> new Lane(k, scheduler, budget.new Share(), own, refused));
    }
    lane.attach(outlet, refused);
    return lane;
  }

  /** Starts loading what earlier runs left in the outlet's spool for these tables. */
  public void replay(Outlet outlet, Predicate<TableKey> tables, RefusedRows refused) {
    for (TableKey key : outlet.batching.spool().tablesWithRows()) {
      try {
        if (tables.test(key)) {
          open(key, outlet, refused);
        }
      } catch (DatabricksDeltaException e) {
        Lane.reportUnreadable(key, e);
      }
    }
  }

  /** The tables with rows in the outlet's spool that no lane has taken. Each is given just once. */
  public List<TableKey> newlyUnclaimed(Outlet outlet) {
    List<TableKey> spooled = outlet.batching.spool().tablesWithRows();
    synchronized (this) {
      return spooled.stream().filter(key -> !lanes.containsKey(key) && reported.add(key)).toList();
    }
  }

  /** Completes when everything that these tables have been sent so far is committed. */
  public CompletableFuture<@Nullable Void> flush(Outlet outlet, Predicate<TableKey> tables) {
    return CompletableFuture.allOf(
        lanes.entrySet().stream()
            .filter(lane -> tables.test(lane.getKey()))
            .map(lane -> lane.getValue().flush(outlet))
            .toArray(CompletableFuture<?>[]::new));
  }

  /**
   * How long the lanes have been draining for a stop of everything. It starts them all at once,
   * since their endpoints stop one after another and should not each wait a whole timeout.
   */
  public Duration drainAll(Outlet outlet) {
    long since;
    synchronized (this) {
      since = drainingSince != null ? drainingSince : scheduler.nanoTime();
      drainingSince = since;
    }
    var unused = flush(outlet, table -> true);
    return Duration.ofNanos(scheduler.nanoTime() - since);
  }

  /** Fails the outlet's waiting exchanges, and leaves its acknowledged rows in the spool. */
  public void close(Outlet outlet) {
    outlet.closed = true;
    lanes.values().forEach(lane -> lane.detach(outlet));
  }

  /**
   * Keeps the loads that a closed outlet gave up from committing late. It needs that outlet's
   * stage.
   */
  public CompletableFuture<@Nullable Void> fenceOff(Outlet closed) {
    return CompletableFuture.allOf(
        lanes.values().stream()
            .map(lane -> lane.fenceOff(closed))
            .toArray(CompletableFuture<?>[]::new));
  }

  /** Completes when everything that any table has been sent so far is committed. */
  public CompletableFuture<@Nullable Void> flushAll() {
    return CompletableFuture.allOf(
        lanes.values().stream().map(Lane::flush).toArray(CompletableFuture<?>[]::new));
  }

  /** Says how many loads were waiting for their next attempt. */
  public int retryNow() {
    return lanes.values().stream().mapToInt(Lane::retryNow).sum();
  }

  public Statuses statuses() {
    return statuses;
  }
}
