package io.github.cameldelta.api;

/** The format of the tables that are created. */
public enum TableFormat {
  /** Delta Lake. */
  DELTA,
  /** Apache Iceberg. */
  ICEBERG
}
