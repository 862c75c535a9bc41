package io.github.cameldelta.local.server.s3;

import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.function.UnaryOperator;

/** Receives the body of a PUT, and checks it against the length and checksums sent with it. */
final class Payload {
  private Payload() {}

  static Uploads.Draft receive(Exchange exchange, Uploads uploads) throws IOException {
    boolean framed = exchange.header("x-amz-content-sha256").orElse("").startsWith("STREAMING-");
    var trailers = new HashMap<String, String>();
    Uploads.Draft draft =
        uploads.receive(framed ? new AwsChunkedStream(exchange.body(), trailers) : exchange.body());
    try {
      verify(
          draft.file(),
          name -> exchange.header(name).orElseGet(() -> trailers.getOrDefault(name, "")));
      return draft;
    } catch (IOException e) {
      draft.close();
      throw e;
    }
  }

  private static void verify(Path file, UnaryOperator<String> header) throws IOException {
    String length = header.apply("x-amz-decoded-content-length");
    if (!length.isEmpty() && !length.equals(String.valueOf(Files.size(file)))) {
      throw new S3Error(
          400, "IncompleteBody", "The body is not the " + length + " bytes declared.");
    }
    if (!header.apply("x-amz-checksum-crc64nvme").isEmpty()) {
      throw S3Error.notImplemented("CRC64NVME checksums. Use CRC32, CRC32C, SHA1 or SHA256.");
    }
    for (Digests digest : Digests.values()) {
      String declared = header.apply(digest.header);
      if (!declared.isEmpty() && !declared.equals(digest.base64(file))) {
        throw new S3Error(400, "BadDigest", "The body does not match its " + digest.header + ".");
      }
    }
  }
}
