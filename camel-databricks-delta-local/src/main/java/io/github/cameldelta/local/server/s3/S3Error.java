package io.github.cameldelta.local.server.s3;

import io.github.cameldelta.local.server.http.Exchange;
import java.io.IOException;

/** A refusal in S3's terms. It is an IOException so that a stream can throw it. */
final class S3Error extends IOException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String code;

  S3Error(int status, String code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** With the code that S3 most often gives for the status. */
  static S3Error of(int status, String message) {
    String code =
        switch (status) {
          case 403 -> "AccessDenied";
          case 503 -> "SlowDown";
          default -> status < 500 ? "InvalidRequest" : "InternalError";
        };
    return new S3Error(status, code, message);
  }

  static S3Error notImplemented(String what) {
    return new S3Error(501, "NotImplemented", "The local warehouse does not implement " + what);
  }

  static S3Error invalidArgument(String message) {
    return new S3Error(400, "InvalidArgument", message);
  }

  void send(Exchange exchange) throws IOException {
    new Xml("Error")
        .add("Code", code)
        .add("Message", String.valueOf(getMessage()))
        .send(exchange, status);
  }
}
