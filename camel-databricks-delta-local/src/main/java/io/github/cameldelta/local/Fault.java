package io.github.cameldelta.local;

import io.github.cameldelta.local.server.fault.FaultSpec;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Map;

/** A fault that has been set in a warehouse. It is in force until it is released or used up. */
public final class Fault implements AutoCloseable {
  private static final Duration HIT_LIMIT = Duration.ofMinutes(2);

  private final ControlClient control;
  private final FaultSpec spec;
  private final String id;

  private Fault(ControlClient control, FaultSpec spec, String id) {
    this.control = control;
    this.spec = spec;
    this.id = id;
  }

  static Fault set(ControlClient control, FaultSpec spec) {
    return new Fault(control, spec, control.post("/_faults/add", spec.parameters()));
  }

  /** How many requests it has taken, a client's own retries included. A release keeps the count. */
  public int hits() {
    return Integer.parseInt(control.get("/_faults/hits", Map.of("id", id)));
  }

  /**
   * Blocks until it has been hit at least once.
   *
   * @throws IllegalStateException if it has not been after two minutes
   */
  public void awaitHit() {
    awaitHit(HIT_LIMIT);
  }

  void awaitHit(Duration limit) {
    Map<String, String> query = Map.of("id", id, "millis", String.valueOf(limit.toMillis()));
    if (!Boolean.parseBoolean(control.get("/_faults/await-hit", query))) {
      throw new IllegalStateException(
          "The fault %s was not hit in %s seconds. Compare its pattern with LocalWarehouse.statements() or the file's name, and check that no older fault takes the same requests."
              .formatted(this, limit.toSeconds()));
    }
  }

  /**
   * Removes the fault, and lets the statements that it holds start. Returns when those that it made
   * late have ended. Releasing twice, or after the warehouse has stopped, is harmless.
   */
  public void release() {
    try {
      control.post("/_faults/release", Map.of("id", id));
    } catch (UncheckedIOException e) {
      // A warehouse that has stopped took its faults with it.
      if (!(e.getCause() instanceof ConnectException)) {
        throw e;
      }
    }
  }

  /** The same as {@link #release}. */
  @Override
  public void close() {
    release();
  }

  @Override
  public String toString() {
    return "%s on %s /%s/".formatted(spec.effect(), spec.target(), spec.pattern());
  }
}
