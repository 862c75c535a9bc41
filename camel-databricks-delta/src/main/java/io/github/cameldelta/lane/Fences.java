package io.github.cameldelta.lane;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.lane.Loader.Load;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table's loads that were given up while their statements may still have been running. */
final class Fences {
  private static final Logger LOG = LoggerFactory.getLogger(Fences.class);

  private record GivenUp(Outlet outlet, Load load) {}

  private final Queue<GivenUp> open = new ConcurrentLinkedQueue<>();

  private final Scheduler scheduler;

  Fences(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Raises the fence soon, since the next rows may come from another process. */
  void add(Outlet outlet, Load load) {
    GivenUp givenUp = new GivenUp(outlet, load);
    open.add(givenUp);
    raiseInBackground(givenUp, 1);
  }

  private void raiseInBackground(GivenUp givenUp, int attempt) {
    Outlet outlet = givenUp.outlet();
    if (outlet.closed) {
      return;
    }
    outlet.staging.execute(
        () -> {
          try {
            raise(givenUp);
          } catch (DatabricksDeltaException e) {
            var unused =
                scheduler.schedule(
                    outlet.batching.retry().delayAfter(attempt),
                    () -> raiseInBackground(givenUp, attempt + 1));
          }
        });
  }

  boolean anyOf(Outlet outlet) {
    return open.stream().anyMatch(givenUp -> givenUp.outlet() == outlet);
  }

  /** Keeps each of them from committing after the load that is about to run. */
  synchronized void raise() {
    for (GivenUp next : open) {
      raise(next);
    }
  }

  /** For an outlet that is closing, and so will not reach its stage again. */
  synchronized void raiseAllOf(Outlet closed) {
    open.stream().filter(givenUp -> givenUp.outlet() == closed).toList().forEach(this::raise);
  }

  private synchronized void raise(GivenUp givenUp) {
    try {
      if (open.contains(givenUp)) {
        givenUp.load().fence();
      }
    } catch (RuntimeException e) {
      if (!givenUp.outlet().closed) {
        throw e;
      }
      LoadPlan plan = givenUp.load().plan();
      LOG.warn(
          "A statement that was given up may still commit. To prevent that, delete {}/{}*",
          plan.directory(),
          plan.name());
    }
    open.remove(givenUp);
  }
}
