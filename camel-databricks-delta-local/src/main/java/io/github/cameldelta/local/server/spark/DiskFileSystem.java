package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Plain files with no permissions. Without its native library, Hadoop would start a process each
 * time it reads or sets one.
 */
abstract class DiskFileSystem extends RawLocalFileSystem {
  private static final long BLOCK_SIZE = 128L << 20;

  /** Throws {@link SqlError} for a path that the warehouse does not serve. */
  @Override
  public abstract File pathToFile(Path path);

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    File file = pathToFile(path);
    if (!file.exists()) {
      throw new FileNotFoundException("File " + path + " does not exist");
    }
    return new FileStatus(
        file.length(), file.isDirectory(), 1, BLOCK_SIZE, file.lastModified(), makeQualified(path));
  }

  /** For a plain file, the superclass would answer with its path on disk. */
  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return pathToFile(path).isFile()
        ? new FileStatus[] {getFileStatus(path)}
        : super.listStatus(path);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    try {
      return pathToFile(path).exists();
    } catch (SqlError notServed) {
      // Delta looks for a log in every ancestor of a table, up to the root.
      if (path.getName().equals("_delta_log")) {
        return false;
      }
      throw notServed;
    }
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    Files.createDirectories(pathToFile(path).toPath());
    return true;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return mkdirs(path);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {}
}
