package io.github.cameldelta.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A table's refused records, one JSON object to a line. */
public final class RejectsFile {
  private final Path directory;
  private final Path path;
  private final Path aside;

  RejectsFile(Path directory, TableKey key) {
    this.directory = directory;
    this.path = directory.resolve(key.fileName() + ".jsonl");
    this.aside = directory.resolve(key.fileName() + ".resending.jsonl");
  }

  public Path path() {
    return path;
  }

  /** Opens the file for each line, so that it can be moved away at any time. */
  public void append(String line) {
    try {
      Disk.createPrivateDirectory(directory);
      synchronized (RejectsFile.class) {
        String whole = (endsInTornLine() ? "\n" : "") + line + "\n";
        try (FileOutputStream out = new FileOutputStream(path.toFile(), true)) {
          out.write(whole.getBytes(UTF_8));
        }
      }
    } catch (IOException e) {
      throw Disk.failure("write to the rejects file " + path, e);
    }
  }

  public boolean isSetAside() {
    return Files.exists(aside);
  }

  /** Moves the lines out of the way of new ones, unless some already are. Says where they lie. */
  public Path setAside() {
    try {
      synchronized (RejectsFile.class) {
        if (!isSetAside()) {
          Files.move(path, aside);
        }
      }
      // The exchange that wrote the last line may look for it under the old name.
      Disk.forceFile(aside);
      Disk.forceDirectory(directory);
      return aside;
    } catch (IOException e) {
      throw Disk.failure("rename the rejects file " + path, e);
    }
  }

  /** Durably, or the lines could be loaded twice. */
  public void dropSetAside() {
    try {
      Files.delete(aside);
      Disk.forceDirectory(directory);
    } catch (IOException e) {
      throw Disk.failure("delete " + aside + ", whose records have been sent in again", e);
    }
  }

  private boolean endsInTornLine() throws IOException {
    if (!Files.exists(path)) {
      return false;
    }
    try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
      in.seek(Math.max(0, in.length() - 1));
      return in.length() > 0 && in.read() != '\n';
    }
  }

  /** Forces the lines to disk, before their exchange is acknowledged. */
  public void sync() {
    try {
      Disk.forceFile(path);
      Disk.forceDirectory(directory);
    } catch (NoSuchFileException movedAway) {
      // Whoever took the file has the lines.
    } catch (IOException e) {
      throw Disk.failure("force the rejects file " + path + " to disk", e);
    }
  }
}
