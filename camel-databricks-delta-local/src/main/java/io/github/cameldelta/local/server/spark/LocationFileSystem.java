package io.github.cameldelta.local.server.spark;

import static java.util.Objects.requireNonNullElse;

import io.github.cameldelta.local.server.store.Store;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Lets Spark read {@code /Volumes/...} and {@code s3://...} under those very names. */
public final class LocationFileSystem extends DiskFileSystem {
  private URI root = URI.create("dbfs:///");

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    root =
        URI.create(uri.getScheme() + "://" + requireNonNullElse(uri.getRawAuthority(), "") + "/");
  }

  @Override
  public URI getUri() {
    return root;
  }

  @Override
  public String getScheme() {
    return root.getScheme();
  }

  /** The superclass's constructor calls this, before {@link #root} is set. */
  @Override
  protected Path getInitialWorkingDirectory() {
    return new Path("/");
  }

  @Override
  public File pathToFile(Path path) {
    return Store.current().locations().resolve(makeQualified(path).toString()).file().toFile();
  }
}
