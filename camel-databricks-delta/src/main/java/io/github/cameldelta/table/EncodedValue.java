package io.github.cameldelta.table;

import org.jspecify.annotations.Nullable;

/** A field's value together with what its source knows about its type. */
public interface EncodedValue {

  /** The type that a new column for it should have, if the source says. */
  @Nullable ColumnType declaredType();

  /**
   * The plain value.
   *
   * @param column the type of the column that it goes to, if that is known
   */
  @Nullable Object valueFor(@Nullable ColumnType column);
}
