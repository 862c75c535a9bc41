package io.github.cameldelta.api;

import java.util.Locale;

/** What a record does to the row with its key. */
public enum Operation {
  /** Adds the row, or replaces it whole. */
  INSERT,
  /** Changes the row if there is one. */
  UPDATE,
  /** Changes the row, or adds it. */
  UPSERT,
  DELETE,
  /** Empties the table. */
  TRUNCATE;

  /** The spelling in headers and in {@code operationColumn}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
