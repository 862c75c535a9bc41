package io.github.cameldelta.local.server;

/** The warehouse cannot start, for a reason that its user can mend. The message is one line. */
final class StartupException extends Exception {
  private static final long serialVersionUID = 1L;

  StartupException(String message) {
    super(message.replaceAll("\\R", " "));
  }
}
