package io.github.cameldelta.change;

/** Changes to one table that no longer grow, and can be read any number of times. */
public interface Batch {

  /** A name that no other batch has or will have, and that survives a restart. */
  String id();

  BatchSpec spec();

  /** Whether its rows take the place of all that the table has. */
  default boolean replacesTable() {
    return false;
  }

  long rowCount();

  long byteCount();

  /** The changes from position {@code from} up to, but not including, {@code to}. */
  ChangeCursor read(long from, long to);
}
