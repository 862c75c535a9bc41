package io.github.cameldelta.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that every change must have: its key, and any that puts it in sequence. */
public record RowKey(List<String> columns, @Nullable String sequence) {
  public static final RowKey NONE = new RowKey(List.of(), null);
}
