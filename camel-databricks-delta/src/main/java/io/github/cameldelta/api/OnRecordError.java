package io.github.cameldelta.api;

/** What happens to a record that cannot be loaded. */
public enum OnRecordError {
  /** The whole exchange fails, and none of its records is loaded. */
  FAIL,
  /** The record goes to {@code errorEndpoint}, or without one to the rejects file. */
  SEND,
  /** The record is counted and dropped. */
  DISCARD,
  /** As {@link #FAIL}, and the route that the exchange came from is stopped. */
  STOP
}
