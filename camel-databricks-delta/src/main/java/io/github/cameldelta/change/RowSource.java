package io.github.cameldelta.change;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows on their way into a file. */
public interface RowSource extends Supplier<@Nullable Object[]> {

  /** In place of {@link #get}, where that would make objects only for them to be written out. */
  default void nextInto(CellSink sink) {
    @Nullable Object[] row = get();
    for (int position = 0; position < row.length; position++) {
      sink.any(position, row[position]);
    }
  }
}
