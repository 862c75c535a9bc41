package io.github.cameldelta.api;

/** What a body holds. */
public enum BodyFormat {
  /** Plain records. */
  RECORD,
  /** Debezium's events, as camel-debezium exchanges or as JSON envelopes. */
  DEBEZIUM
}
