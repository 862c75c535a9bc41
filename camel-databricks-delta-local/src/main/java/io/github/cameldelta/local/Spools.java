package io.github.cameldelta.local;

import io.github.cameldelta.local.server.store.FileTrees;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Spool directories for one test after another, so that none replays the rows that the last left.
 */
final class Spools {
  private @Nullable Path root;
  private int number;

  synchronized Path current() {
    if (root == null) {
      root = SharedWarehouse.temporaryDirectory("local-warehouse-spools-");
    }
    return root.resolve(String.valueOf(number));
  }

  /** The last one stays, since a context that Spring has cached may still use it. */
  synchronized void next() {
    number++;
  }

  synchronized void delete() {
    if (root != null) {
      FileTrees.delete(root);
    }
  }
}
