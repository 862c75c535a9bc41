package io.github.cameldelta.staging;

import java.nio.file.Path;

/**
 * One directory of a store that the warehouse can read. Methods fail with a {@link
 * StagingException}, and can be repeated.
 */
public interface Stage extends AutoCloseable {

  /** Uploads a local file, replacing any of that name. */
  void put(Path file, String name);

  void delete(String name);

  @Override
  void close();
}
