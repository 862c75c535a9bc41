package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.server.store.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A result's encoded rows, in chunks. All but the last are on disk. */
public final class Chunks {
  private final Path directory;
  private final List<Long> offsets = new ArrayList<>();
  private byte[] last = {};
  private long rowCount;

  Chunks(Path directory) {
    this.directory = directory;
  }

  public long rowCount() {
    return rowCount;
  }

  /** At least one, which may be empty. */
  public int count() {
    return offsets.size();
  }

  /** The number of rows before this chunk. */
  public long offset(int index) {
    return offsets.get(index);
  }

  public long rowsIn(int index) {
    return (index + 1 < count() ? offset(index + 1) : rowCount) - offset(index);
  }

  public byte[] bytes(int index) {
    try {
      return index == count() - 1 ? last : Files.readAllBytes(file(index));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read a result back from " + directory, e);
    }
  }

  /** The chunk that holds a row, or the last if there is no such row. */
  int indexOf(long row) {
    int found = Collections.binarySearch(offsets, row);
    return found >= 0 ? found : -found - 2;
  }

  void add(byte[] chunk, long rows) {
    if (!offsets.isEmpty()) {
      spillLast();
    }
    offsets.add(rowCount);
    last = chunk;
    rowCount += rows;
  }

  void discard() {
    FileTrees.delete(directory);
  }

  private void spillLast() {
    try {
      Files.createDirectories(directory);
      Files.write(file(count() - 1), last);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write a result to " + directory, e);
    }
  }

  private Path file(int index) {
    return directory.resolve(index + ".chunk");
  }
}
