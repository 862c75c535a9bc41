package io.github.cameldelta.staging;

import io.github.cameldelta.api.DatabricksDeltaException;

/** A failed call to a store. It has no cause, since the SDKs' exceptions can hold credentials. */
public final class StagingException extends DatabricksDeltaException {
  private static final long serialVersionUID = 1L;

  enum Kind {
    PASSING,
    NO_LOCATION,
    REFUSED
  }

  private final Kind kind;

  StagingException(String reason, Kind kind) {
    super(reason);
    this.kind = kind;
  }

  /** Whether the same call may well work later. */
  public boolean isPassing() {
    return kind == Kind.PASSING;
  }

  /** Whether the reason may be that the bucket, container or volume does not exist. */
  public boolean mayLackLocation() {
    return kind == Kind.NO_LOCATION;
  }
}
