package io.github.cameldelta.staging;

import io.github.cameldelta.api.DatabricksDeltaException;

/** A failed upload or delete. It has no cause, since the SDKs' exceptions can hold credentials. */
public final class StagingException extends DatabricksDeltaException {
  private static final long serialVersionUID = 1L;

  private final boolean passing;

  StagingException(String reason, boolean passing) {
    super(reason);
    this.passing = passing;
  }

  /** Whether the same call may well work later. */
  public boolean isPassing() {
    return passing;
  }
}
