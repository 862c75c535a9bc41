package io.github.cameldelta.local.server.cloud;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameldelta.local.server.fault.Rules;
import io.github.cameldelta.local.server.fault.Target;
import io.github.cameldelta.local.server.http.Endpoint;
import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Google Cloud Storage's JSON API: new buckets, resumable uploads and deletions. */
final class GcsEndpoint implements Endpoint {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern PATH =
      Pattern.compile("(?:/upload)?/storage/v1/b(?:/([^/]+)/o(?:/(.+))?)?", Pattern.DOTALL);
  private static final Pattern CONTENT_RANGE =
      Pattern.compile("bytes (?:\\*|(\\d+)-\\d+)/(\\*|\\d+)");

  private record Session(String bucket, String name, OpenUpload upload) {}

  private final Store store;
  private final Rules faults;
  private final Map<String, Session> sessions = new ConcurrentHashMap<>();

  GcsEndpoint(Store store, Rules faults) {
    this.store = store;
    this.faults = faults;
  }

  static boolean takes(Exchange exchange) {
    return exchange.path().matches("(?s)(/upload)?/storage/v1/.*");
  }

  @Override
  public void handle(Exchange exchange) throws IOException {
    Refusal.guard(exchange, this::route, GcsEndpoint::sendError);
  }

  private void route(Exchange exchange) throws IOException {
    Matcher path = PATH.matcher(exchange.path());
    Map<String, String> query = exchange.query();
    boolean post = exchange.method().equals("POST");
    if (!path.matches()) {
      throw Refusal.notImplemented(exchange);
    } else if (post && path.group(1) == null) {
      createBucket(exchange);
    } else if (query.containsKey("upload_id")) {
      receive(exchange, query.get("upload_id"));
    } else if (post && "resumable".equals(query.get("uploadType"))) {
      begin(exchange, path.group(1));
    } else if (exchange.method().equals("DELETE") && path.group(2) != null) {
      faults.check(Target.DELETE, path.group(2));
      if (!store.uploads().delete(objectIn(path.group(1), path.group(2)))) {
        throw new Refusal(404, "notFound", "No such object.");
      }
      exchange.reply(204);
    } else {
      throw Refusal.notImplemented(exchange);
    }
  }

  private void createBucket(Exchange exchange) throws IOException {
    String name = jsonIn(exchange).path("name").asText();
    if (Files.isDirectory(directoryOf(name))) {
      throw new Refusal(409, "conflict", "The bucket already exists.");
    }
    Files.createDirectories(directoryOf(name));
    exchange.replyJson(200, Map.of("kind", "storage#bucket", "name", name));
  }

  private void begin(Exchange exchange, String bucket) throws IOException {
    String name = exchange.query().getOrDefault("name", jsonIn(exchange).path("name").asText());
    String id = UUID.randomUUID().toString();
    sessions.put(
        id, new Session(bucket, name, new OpenUpload(store.uploads(), objectIn(bucket, name))));
    exchange.setHeader(
        "Location",
        "http://%s/upload/storage/v1/b/%s/o?uploadType=resumable&upload_id=%s"
            .formatted(exchange.header("Host").orElse(""), bucket, id));
    exchange.reply(200);
  }

  /** Takes a chunk, or with none just says how far the upload has come. */
  private void receive(Exchange exchange, String id) throws IOException {
    Session session = sessions.get(id);
    Matcher range = CONTENT_RANGE.matcher(exchange.header("Content-Range").orElse(""));
    if (session == null) {
      throw new Refusal(404, "notFound", "No such upload.");
    } else if (!range.matches()) {
      throw new Refusal(400, "invalid", "Content-Range is missing or malformed.");
    }
    if (range.group(1) != null) {
      faults.check(Target.UPLOAD, session.name());
      session.upload().write(Long.parseLong(range.group(1)), bodyOf(exchange));
    }
    long length = session.upload().length();
    if (range.group(2).equals(String.valueOf(length))) {
      session.upload().publish();
      sessions.remove(id);
      exchange.replyJson(
          200,
          Map.of(
              "bucket", session.bucket(), "name", session.name(), "size", String.valueOf(length)));
      return;
    }
    if (length > 0) {
      exchange.setHeader("Range", "bytes=0-" + (length - 1));
    }
    exchange.reply(308);
  }

  private Location objectIn(String bucket, String name) {
    if (!Files.isDirectory(directoryOf(bucket))) {
      throw new Refusal(404, "notFound", "The bucket does not exist. Create it.");
    }
    return store.locations().resolve("gs://" + bucket + "/" + name);
  }

  private Path directoryOf(String bucket) {
    return store
        .locations()
        .googleBucketDirectory(bucket)
        .orElseThrow(() -> new Refusal(400, "invalid", "Not a valid name for a bucket."));
  }

  private static JsonNode jsonIn(Exchange exchange) throws IOException {
    return JSON.readTree(bodyOf(exchange).readAllBytes());
  }

  private static InputStream bodyOf(Exchange exchange) throws IOException {
    return exchange.header("Content-Encoding").orElse("").equals("gzip")
        ? new GZIPInputStream(exchange.body())
        : exchange.body();
  }

  private static void sendError(Exchange exchange, int status, String code, String message)
      throws IOException {
    List<Object> errors = List.of(Map.of("reason", code, "message", message));
    exchange.replyJson(
        status, Map.of("error", Map.of("code", status, "message", message, "errors", errors)));
  }
}
