package io.github.cameldelta.change;

import org.jspecify.annotations.Nullable;

/**
 * Takes a row's cells in their order, the commonest kinds without an object being made for them.
 */
public interface CellSink {
  /**
   * A whole number, a decimal's digits without their point, an instant's microseconds since 1970, a
   * double's bits, or a boolean as 0 or 1. The column's type says which.
   */
  void number(int position, long value);

  /** The bytes are UTF-8, and are the sink's only until it returns. */
  void text(int position, byte[] bytes, int offset, int length);

  /** Any cell at all. */
  void any(int position, @Nullable Object cell);
}
