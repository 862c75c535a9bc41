package io.github.cameldelta.sql;

/** Statements that make the driver move a file to or from a Volume. */
public final class VolumeStatements {

  private VolumeStatements() {}

  /** Overwrites, so that it can be retried. */
  public static String put(String localPath, String volumePath) {
    return "PUT %s INTO %s OVERWRITE"
        .formatted(Quoting.string(localPath), Quoting.string(volumePath));
  }

  public static String remove(String volumePath) {
    return "REMOVE " + Quoting.string(volumePath);
  }
}
