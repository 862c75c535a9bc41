package io.github.cameldelta.local.server.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The directory that holds everything a warehouse stores, locked for as long as the JVM runs. */
public final class DataDirectory {
  private static final int FORMAT_VERSION = 1;
  private static final String VERSION_FILE = "format-version";
  private static final String METASTORE = "metastore.json";
  private static final String TABLES = "tables";
  private static final String VOLUMES = "volumes";
  private static final String BUCKETS = "buckets";

  // Among the buckets, under names that no S3 bucket can have.
  static final String ADLS = "_adls";
  static final String GCS = "_gcs";
  static final String DBFS = "_dbfs";

  private static final String SCRATCH = "tmp";

  private final Path root;
  private final FileLock lock;

  private DataDirectory(Path root, FileLock lock) {
    this.root = root;
    this.lock = lock;
  }

  /** Opens the directory, creating it if need be. A failure's message is meant for the user. */
  static DataDirectory open(Path path) throws IOException {
    Path root = Files.createDirectories(path).toRealPath();
    var directory = new DataDirectory(root, lock(root));
    try {
      directory.checkFormat();
      directory.prepare();
      return directory;
    } catch (IOException e) {
      directory.lock.channel().close();
      throw e;
    }
  }

  private static FileLock lock(Path root) throws IOException {
    FileChannel channel =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    FileLock lock = channel.tryLock();
    if (lock == null) {
      channel.close();
      throw new IOException("it is in use by another warehouse. Stop that one, or use another.");
    }
    return lock;
  }

  private void checkFormat() throws IOException {
    Path file = root.resolve(VERSION_FILE);
    if (!Files.exists(file)) {
      claim(file);
    }
    String version = Files.readString(file).strip();
    if (!version.equals(String.valueOf(FORMAT_VERSION))) {
      throw new IOException(
          "it has format version '%s', and this release reads version %s. Use a newer release."
              .formatted(version, FORMAT_VERSION));
    }
  }

  private void claim(Path versionFile) throws IOException {
    for (String name : List.of(METASTORE, TABLES, VOLUMES, BUCKETS, SCRATCH)) {
      if (Files.exists(root.resolve(name))) {
        throw new IOException(
            "it holds a '%s' that no warehouse wrote. Use an empty directory.".formatted(name));
      }
    }
    Path draft = Files.writeString(root.resolve(VERSION_FILE + ".new"), FORMAT_VERSION + "\n");
    Files.move(draft, versionFile, StandardCopyOption.ATOMIC_MOVE);
  }

  private void prepare() throws IOException {
    FileTrees.delete(scratch());
    for (String name : List.of(TABLES, VOLUMES, SCRATCH)) {
      Files.createDirectories(root.resolve(name));
    }
    for (String name : List.of("staging", ADLS + "/local/staging", GCS + "/staging", DBFS)) {
      Files.createDirectories(buckets().resolve(name));
    }
  }

  public Path root() {
    return root;
  }

  Path buckets() {
    return root.resolve(BUCKETS);
  }

  /** Holds what need not outlive the process. It is emptied at each start. */
  public Path scratch() {
    return root.resolve(SCRATCH);
  }

  /** A name in {@link #scratch()} that nothing else has. */
  public Path newScratchPath() {
    return scratch().resolve(UUID.randomUUID().toString());
  }

  /** Whether SQL may reach the path: the warehouse's own records are out of bounds. */
  public boolean serves(Path path) {
    Path normal = path.normalize();
    return Stream.of(TABLES, VOLUMES, BUCKETS, SCRATCH)
        .anyMatch(name -> normal.startsWith(root.resolve(name)));
  }

  /** A directory for a new managed table, relative to the root. */
  public static String newTableDirectory() {
    return TABLES + "/" + UUID.randomUUID();
  }

  static String newVolumeDirectory() {
    return VOLUMES + "/" + UUID.randomUUID();
  }

  Path metastoreFile() {
    return root.resolve(METASTORE);
  }
}
