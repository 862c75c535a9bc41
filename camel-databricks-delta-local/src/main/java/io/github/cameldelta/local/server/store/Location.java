package io.github.cameldelta.local.server.store;

import java.nio.file.Path;

/**
 * A place in a volume or a bucket.
 *
 * @param uri its one spelling, whichever was used to name it
 * @param container the directory of the volume or the bucket
 * @param file where it is on disk, whether or not anything is there
 */
public record Location(Kind kind, String uri, Path container, Path file) {

  /** The kinds of storage that SQL can name. */
  public enum Kind {
    VOLUME,
    /** Also a container of ADLS, and DBFS. */
    BUCKET
  }

  public boolean isContainer() {
    return file.equals(container);
  }
}
