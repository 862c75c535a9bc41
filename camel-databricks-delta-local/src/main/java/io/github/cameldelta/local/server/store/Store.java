package io.github.cameldelta.local.server.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;

/** Everything that a warehouse keeps. */
public record Store(DataDirectory data, Metastore metastore, Locations locations, Uploads uploads) {
  private static final AtomicReference<Store> CURRENT = new AtomicReference<>();

  /** Opens this JVM's one store. */
  public static Store open(Path directory) throws IOException {
    DataDirectory data = DataDirectory.open(directory);
    var metastore = new Metastore(data);
    var store = new Store(data, metastore, new Locations(data, metastore), new Uploads(data));
    CURRENT.set(store);
    return store;
  }

  /** For the plug-ins that Spark and Hadoop build by reflection, with no arguments. */
  public static Store current() {
    return requireNonNull(CURRENT.get(), "The store is not open");
  }
}
