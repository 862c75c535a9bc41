package io.github.cameldelta.api;

/** What an update does when its key is not in the table. */
public enum UpdateMode {
  /** Nothing. */
  UPDATE,
  /** It inserts the row. */
  UPDATE_ELSE_INSERT
}
