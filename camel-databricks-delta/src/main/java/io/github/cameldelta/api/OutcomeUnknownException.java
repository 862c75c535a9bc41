package io.github.cameldelta.api;

/**
 * The exchange's rows may be in the table, or may still arrive there. Sending them again can double
 * appended rows.
 */
public final class OutcomeUnknownException extends DatabricksDeltaException {
  private static final long serialVersionUID = 1L;

  public OutcomeUnknownException(String message) {
    super(message);
  }
}
