package io.github.cameldelta.table;

import org.jspecify.annotations.Nullable;

/** A value from a source with a schema. Even a null thus gets its column. */
public record DeclaredValue(@Nullable Object value, ColumnType declaredType)
    implements EncodedValue {

  @Override
  public @Nullable Object valueFor(@Nullable ColumnType column) {
    return value;
  }
}
