package io.github.cameldelta.local.server.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameldelta.local.server.sql.SqlError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Puts files into volumes and buckets, so that none is ever seen half-written. */
public final class Uploads {
  private final DataDirectory data;

  Uploads(DataDirectory data) {
    this.data = data;
  }

  /** A complete file that is not yet visible. Closing it deletes it, unless it was published. */
  public record Draft(Path file) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      Files.deleteIfExists(file);
    }
  }

  /** What to do about a file that is already there. */
  public enum IfPresent {
    REPLACE,
    KEEP
  }

  public Draft receive(InputStream content) throws IOException {
    var draft = new Draft(data.newScratchPath());
    try {
      Files.copy(content, draft.file());
      return draft;
    } catch (IOException | RuntimeException e) {
      draft.close();
      throw e;
    }
  }

  /** A draft that holds these files, one after another. */
  public Draft join(List<Path> files) throws IOException {
    var draft = new Draft(data.newScratchPath());
    try (OutputStream out = Files.newOutputStream(draft.file())) {
      for (Path file : files) {
        Files.copy(file, out);
      }
      return draft;
    } catch (IOException e) {
      draft.close();
      throw e;
    }
  }

  /** Says false if a file was there and was kept. */
  public synchronized boolean publish(Draft draft, Location target, IfPresent ifPresent)
      throws IOException {
    if (ifPresent == IfPresent.KEEP && Files.isRegularFile(target.file())) {
      return false;
    }
    try {
      Files.createDirectories(requireNonNull(target.file().getParent()));
      Files.move(draft.file(), target.file(), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (FileSystemException e) {
      throw SqlError.invalidValue(
          "Cannot store %s: %s. A name is either a file or a directory, and has at most 255 bytes."
              .formatted(target.uri(), requireNonNullElse(e.getReason(), "a file is in the way")));
    }
  }

  /** Says false if there was no such file. */
  public synchronized boolean delete(Location target) throws IOException {
    if (!Files.isRegularFile(target.file())) {
      return false;
    }
    Files.delete(target.file());
    if (target.kind() == Location.Kind.BUCKET) {
      pruneEmptyParents(target);
    }
    return true;
  }

  /** In a bucket, a prefix ends with its last object. */
  private static void pruneEmptyParents(Location target) {
    Path directory = target.file().getParent();
    while (directory != null
        && !directory.equals(target.container())
        && directory.toFile().delete()) {
      directory = directory.getParent();
    }
  }
}
