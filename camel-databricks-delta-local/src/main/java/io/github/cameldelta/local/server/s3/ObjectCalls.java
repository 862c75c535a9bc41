package io.github.cameldelta.local.server.s3;

import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PUT, GET, HEAD and DELETE of one whole object. */
record ObjectCalls(Uploads uploads) {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d{0,18})-(\\d{0,18})");

  void put(Exchange exchange, S3Object object) throws IOException {
    try (Uploads.Draft draft = Payload.receive(exchange, uploads)) {
      exchange.setHeader("ETag", Digests.etag(draft.file()));
      publish(exchange, draft, object);
      exchange.reply(200);
    }
  }

  void publish(Exchange exchange, Uploads.Draft draft, S3Object object) throws IOException {
    Uploads.IfPresent ifPresent =
        exchange.header("If-None-Match").isPresent()
            ? Uploads.IfPresent.KEEP
            : Uploads.IfPresent.REPLACE;
    if (!uploads.publish(draft, object.location(), ifPresent)) {
      throw new S3Error(412, "PreconditionFailed", "The key " + object.key() + " already exists.");
    }
  }

  void get(Exchange exchange, S3Object object) throws IOException {
    Path path = object.location().file();
    if (!Files.isRegularFile(path)) {
      throw noSuchKey(object);
    }
    try (FileChannel file = FileChannel.open(path)) {
      Instant modified = Files.getLastModifiedTime(path).toInstant();
      exchange.setHeader("ETag", Digests.etag(file));
      exchange.setHeader(
          "Last-Modified",
          DateTimeFormatter.RFC_1123_DATE_TIME.format(modified.atOffset(ZoneOffset.UTC)));
      Optional<String> range = exchange.header("Range");
      if (range.isPresent()) {
        sendRange(exchange, file, range.get());
      } else {
        exchange.replyFile(200, file, 0, file.size());
      }
    } catch (NoSuchFileException e) {
      throw noSuchKey(object);
    }
  }

  /** As on S3, a missing key is no error. */
  void delete(Exchange exchange, S3Object object) throws IOException {
    uploads.delete(object.location());
    exchange.reply(204);
  }

  private static void sendRange(Exchange exchange, FileChannel file, String header)
      throws IOException {
    long size = file.size();
    Matcher range = RANGE.matcher(header);
    long first = size;
    long last = size - 1;
    if (range.matches() && !range.group(1).isEmpty()) {
      first = Long.parseLong(range.group(1));
      last = range.group(2).isEmpty() ? last : Math.min(last, Long.parseLong(range.group(2)));
    } else if (range.matches() && !range.group(2).isEmpty()) {
      first = Math.max(0, size - Long.parseLong(range.group(2)));
    }
    if (first > last) {
      throw new S3Error(416, "InvalidRange", "Cannot give %s of %s bytes.".formatted(header, size));
    }
    exchange.setHeader("Content-Range", "bytes %s-%s/%s".formatted(first, last, size));
    exchange.replyFile(206, file, first, last - first + 1);
  }

  private static S3Error noSuchKey(S3Object object) {
    return new S3Error(404, "NoSuchKey", "The key " + object.key() + " does not exist.");
  }
}
