package io.github.cameldelta.local.server.engine;

/** A request names a session or a statement that is closed, or that never was. */
public final class UnknownHandleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private UnknownHandleException(String message) {
    super(message);
  }

  static UnknownHandleException session(String id) {
    return new UnknownHandleException(
        "Invalid SessionHandle: SessionHandle [%s]. It is closed; connect again.".formatted(id));
  }

  static UnknownHandleException statement(String id) {
    return new UnknownHandleException(
        "Invalid OperationHandle: OperationHandle [%s]. It is closed.".formatted(id));
  }
}
