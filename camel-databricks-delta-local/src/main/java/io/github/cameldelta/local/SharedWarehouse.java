package io.github.cameldelta.local;

import io.github.cameldelta.local.server.store.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The one warehouse that a JVM's tests share. */
final class SharedWarehouse {
  private static @Nullable LocalWarehouse instance;

  private SharedWarehouse() {}

  static synchronized LocalWarehouse get() {
    if (instance == null || instance.isClosed()) {
      instance = start();
    }
    return instance;
  }

  private static LocalWarehouse start() {
    Path directory = temporaryDirectory("local-warehouse-");
    try {
      LocalWarehouse warehouse = LocalWarehouse.start(directory);
      Runnable cleanUp =
          () -> {
            warehouse.close();
            FileTrees.delete(directory);
          };
      Runtime.getRuntime().addShutdownHook(new Thread(cleanUp, "local-warehouse-clean-up"));
      return warehouse;
    } catch (RuntimeException e) {
      FileTrees.delete(directory);
      throw e;
    }
  }

  static Path temporaryDirectory(String prefix) {
    try {
      return Files.createTempDirectory(prefix);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create a directory for the local warehouse", e);
    }
  }
}
