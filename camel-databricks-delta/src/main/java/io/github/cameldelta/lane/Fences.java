package io.github.cameldelta.lane;

import io.github.cameldelta.lane.Loader.Load;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A table's loads that were given up while their statements may still have been running. */
final class Fences {

  private record GivenUp(Outlet outlet, Load load) {}

  private final Queue<GivenUp> open = new ConcurrentLinkedQueue<>();

  void add(Outlet outlet, Load load) {
    open.add(new GivenUp(outlet, load));
  }

  /** Keeps each of them from committing after the load that is about to run. */
  void raise() {
    for (GivenUp next = open.peek(); next != null; next = open.peek()) {
      // A closed outlet can no longer reach its stage.
      if (!next.outlet().closed) {
        next.load().fence();
      }
      open.remove();
    }
  }
}
