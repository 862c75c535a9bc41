package io.github.cameldelta.api;

/** The exchange waited too long for its turn and was not accepted. It is safe to send again. */
public final class BackPressureException extends DatabricksDeltaException {
  private static final long serialVersionUID = 1L;

  public BackPressureException(String message) {
    super(message);
  }
}
