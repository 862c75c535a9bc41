package io.github.cameldelta.api;

/** How a consumer tells what it has yet to read. */
public enum Incremental {
  /** It reads everything. */
  NONE,
  /** It reads the rows whose {@code checkColumn} is above its cursor. */
  COLUMN,
  /** It reads the changes of the table's versions after its cursor. */
  VERSION
}
