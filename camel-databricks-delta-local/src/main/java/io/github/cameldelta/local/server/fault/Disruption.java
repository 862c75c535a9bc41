package io.github.cameldelta.local.server.fault;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Thrown in place of a request's proper reply, up to whoever holds the connection. */
public final class Disruption extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final @Nullable Integer status;
  private final @Nullable String retryAfter;

  private Disruption(@Nullable Integer status, @Nullable String retryAfter) {
    super("A fault injected into the local warehouse refused this request.", null, false, false);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  static Disruption of(FaultSpec spec) {
    return spec.effect() == Effect.ANSWER
        ? new Disruption(
            Integer.valueOf(spec.detail(FaultSpec.STATUS)),
            spec.details().get(FaultSpec.RETRY_AFTER_SECONDS))
        : new Disruption(null, null);
  }

  /** The HTTP status to answer with. Without one, the connection is to be dropped. */
  public OptionalInt status() {
    return status == null ? OptionalInt.empty() : OptionalInt.of(status);
  }

  /** The value of the Retry-After header. */
  public Optional<String> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
