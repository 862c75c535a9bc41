package io.github.cameldelta.local.server.engine;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameldelta.local.server.store.FileTrees;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result's rows as text, in chunks. All but the last are on disk. */
public final class Chunks {
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());
  private static final int MAX_ROWS = 20_000;
  private static final int MAX_CHARACTERS = 2 << 20;

  private final Path directory;
  private final List<Long> offsets = new ArrayList<>(List.of(0L));
  private final List<List<@Nullable String>> last = new ArrayList<>();
  private long charactersInLast;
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

  public List<List<@Nullable String>> chunk(int index) {
    if (index == count() - 1) {
      return Collections.unmodifiableList(last);
    }
    try {
      return JSON.readValue(file(index), new TypeReference<List<List<@Nullable String>>>() {});
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read a result back from " + directory, e);
    }
  }

  /** Rows from an offset on: at most so many, and none beyond the end of that row's chunk. */
  List<List<@Nullable String>> slice(long offset, long maxRows) {
    int found = Collections.binarySearch(offsets, offset);
    int index = found >= 0 ? found : -found - 2;
    return chunk(index).stream().skip(offset - offset(index)).limit(maxRows).toList();
  }

  void add(List<@Nullable String> row) {
    if (last.size() >= MAX_ROWS || charactersInLast >= MAX_CHARACTERS) {
      spill();
    }
    last.add(row);
    rowCount++;
    for (String cell : row) {
      charactersInLast += cell == null ? 1 : cell.length() + 1;
    }
  }

  void discard() {
    FileTrees.delete(directory);
  }

  private void spill() {
    try {
      Files.createDirectories(directory);
      JSON.writeValue(file(count() - 1), last);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write a result to " + directory, e);
    }
    offsets.add(rowCount);
    last.clear();
    charactersInLast = 0;
  }

  private File file(int index) {
    return directory.resolve(index + ".json").toFile();
  }
}
