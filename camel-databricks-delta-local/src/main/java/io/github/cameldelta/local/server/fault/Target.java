package io.github.cameldelta.local.server.fault;

/** The kind of request that a fault waits for. */
public enum Target {
  /** The submission of a statement, matched by its text. */
  STATEMENT,
  /** A file or a part of one, matched by its path in a volume or its key in a bucket. */
  UPLOAD,
  /** The deletion of a file, matched like an upload. */
  DELETE,
  /** Any call of either wire protocol, matched by its URL's path. */
  DRIVER_CALL
}
