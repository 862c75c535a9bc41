package io.github.cameldelta.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes rows of given columns in one format, holding only a few megabytes of them at a time. */
public interface RowFile {

  /** Writes the next {@code count} of the rows to {@code path}. Absent cells become null. */
  void write(Path path, Supplier<@Nullable Object[]> rows, long count) throws IOException;
}
