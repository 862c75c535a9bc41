package io.github.cameldelta.api;

import org.jspecify.annotations.Nullable;

/** The base of the component's failures. Messages never hold a secret or a row's value. */
public class DatabricksDeltaException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DatabricksDeltaException(String message) {
    super(message);
  }

  public DatabricksDeltaException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
