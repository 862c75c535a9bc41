package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.store.Locations;
import io.github.cameldelta.local.server.store.Store;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** The {@code file:} scheme, confined to the data directory. */
public final class DataFileSystem extends LocalFileSystem {

  public DataFileSystem() {
    super(new Confined());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return getRawFileSystem().exists(path);
  }

  private static final class Confined extends DiskFileSystem {
    @Override
    public File pathToFile(Path path) {
      var file = new File(makeQualified(path).toUri().getPath());
      if (!Store.current().data().serves(file.toPath())) {
        throw Locations.notServed(path.toString());
      }
      return file;
    }
  }
}
