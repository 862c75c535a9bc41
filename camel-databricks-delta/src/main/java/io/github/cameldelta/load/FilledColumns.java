package io.github.cameldelta.load;

import io.github.cameldelta.table.Absent;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which columns of each staged file hold a value. A column without any can be left out of
 * a load if someone drops it meanwhile.
 */
final class FilledColumns {
  /** A load that is given up may never say so. */
  private static final int MAX_FILES = 10_000;

  private final Map<String, BitSet> byFile = new LinkedHashMap<>();

  /** Watches the rows that {@code write} takes for this file. */
  void watch(
      String file,
      Supplier<@Nullable Object[]> rows,
      Consumer<Supplier<@Nullable Object[]>> write) {
    BitSet filled = new BitSet();
    write.accept(
        () -> {
          @Nullable Object[] row = rows.get();
          for (int i = filled.nextClearBit(0); i < row.length; i = filled.nextClearBit(i + 1)) {
            if (row[i] != null && !(row[i] instanceof Absent)) {
              filled.set(i);
            }
          }
          return row;
        });
    remember(file, filled);
  }

  private synchronized void remember(String file, BitSet filled) {
    byFile.put(file, filled);
    if (byFile.size() > MAX_FILES) {
      byFile.remove(byFile.keySet().iterator().next());
    }
  }

  synchronized void forget(List<String> files) {
    files.forEach(byFile::remove);
  }

  /** Whether these files are known to have nothing but nulls at this position. */
  synchronized boolean isEmpty(List<String> files, int position) {
    return files.stream()
        .map(byFile::get)
        .allMatch(filled -> filled != null && !filled.get(position));
  }
}
