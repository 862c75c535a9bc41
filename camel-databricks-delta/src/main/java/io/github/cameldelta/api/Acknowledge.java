package io.github.cameldelta.api;

/** When an exchange completes. */
public enum Acknowledge {
  /** A single record as {@link #SPOOL}; any other body as {@link #COMMIT}. */
  AUTO,
  /** When its rows are in the table. */
  COMMIT,
  /** When its rows are in the spool on local disk. */
  SPOOL
}
