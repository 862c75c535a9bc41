package io.github.cameldelta.warehouse;

import io.github.cameldelta.api.DatabricksDeltaException;

/** A classified failure. It never has the driver's exception as its cause, which echoes values. */
public final class WarehouseException extends DatabricksDeltaException {
  private static final long serialVersionUID = 1L;

  /** What went wrong, as far as it decides what to do next. */
  public enum Kind {
    /** The table or its schema does not exist. */
    NOT_FOUND,
    /** The table is not as the statement took it to be. */
    SCHEMA_CHANGED,
    /** A file that the statement names is not there. */
    FILE_MISSING,
    /** Another writer won. */
    CONFLICT,
    /** The table refuses some of the rows. */
    BAD_DATA,
    /** The statement did not run, for a reason that should pass. */
    UNAVAILABLE,
    /** The session or its token no longer works. The statement may have run. */
    SESSION_LOST,
    /** No answer came. The statement may have run, or may still be running. */
    NO_ANSWER,
    /** The statement failed, and would fail again. */
    FATAL
  }

  private final Kind kind;
  private final String errorClass;
  private final String reason;

  WarehouseException(Kind kind, String errorClass, String reason) {
    super(reason);
    this.kind = kind;
    this.errorClass = errorClass;
    this.reason = reason;
  }

  public Kind kind() {
    return kind;
  }

  /** The warehouse's name for the error, without any subclass; empty if it gave none. */
  public String errorClass() {
    return errorClass;
  }

  public String reason() {
    return reason;
  }
}
