package io.github.cameldelta.local.server.cloud;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.local.server.fault.Rules;
import io.github.cameldelta.local.server.fault.Target;
import io.github.cameldelta.local.server.http.Endpoint;
import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The streaming upload of the DBFS API, and its moving and deleting of one file. */
public final class DbfsEndpoint implements Endpoint {
  public static final String PATH = "/api/2.0/dbfs/";

  // Whether the documented megabyte is counted before or after base64 is not said.
  private static final int MAX_BLOCK_CHARS = 1 << 20;

  private final Store store;
  private final Rules faults;
  private final AtomicLong handles = new AtomicLong();
  private final Map<Long, OpenUpload> open = new ConcurrentHashMap<>();

  public DbfsEndpoint(Store store, Rules faults) {
    this.store = store;
    this.faults = faults;
  }

  @Override
  public void handle(Exchange exchange) throws IOException {
    Refusal.guard(exchange, this::route, Exchange::replyError);
  }

  private void route(Exchange exchange) throws IOException {
    JsonNode request = exchange.jsonBody();
    long handle = request.path("handle").asLong();
    switch (exchange.method() + " " + exchange.path().substring(PATH.length())) {
      case "POST create" -> {
        exchange.replyJson(200, Map.of("handle", create(request)));
        return;
      }
      case "POST add-block" -> addBlock(uploadOf(handle), request.path("data").asText());
      case "POST close" -> {
        uploadOf(handle).publish();
        open.remove(handle);
      }
      case "POST delete" -> {
        Location file = fileIn(request, "path");
        faults.check(Target.DELETE, file.uri());
        store.uploads().delete(file);
      }
      case "POST move" -> move(fileIn(request, "source_path"), fileIn(request, "destination_path"));
      default -> throw Refusal.notImplemented(exchange);
    }
    exchange.replyJson(200, Map.of());
  }

  private long create(JsonNode request) {
    Location file = fileIn(request, "path");
    if (Files.exists(file.file()) && !request.path("overwrite").asBoolean()) {
      throw new Refusal(400, "RESOURCE_ALREADY_EXISTS", file.uri() + " already exists.");
    }
    long handle = handles.incrementAndGet();
    open.put(handle, new OpenUpload(store.uploads(), file));
    return handle;
  }

  private void move(Location from, Location to) throws IOException {
    if (!Files.isRegularFile(from.file())) {
      throw new Refusal(404, "RESOURCE_DOES_NOT_EXIST", "There is no file " + from.uri());
    }
    if (!store.uploads().publish(new Uploads.Draft(from.file()), to, Uploads.IfPresent.KEEP)) {
      throw new Refusal(400, "RESOURCE_ALREADY_EXISTS", to.uri() + " already exists.");
    }
  }

  private void addBlock(OpenUpload upload, String data) throws IOException {
    faults.check(Target.UPLOAD, upload.target().uri());
    if (data.length() > MAX_BLOCK_CHARS) {
      throw new Refusal(400, "MAX_BLOCK_SIZE_EXCEEDED", "A block may hold 1 MB.");
    }
    try {
      upload.write(upload.length(), new ByteArrayInputStream(Base64.getDecoder().decode(data)));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "INVALID_PARAMETER_VALUE", "The data is not base64.");
    }
  }

  private OpenUpload uploadOf(long handle) {
    OpenUpload upload = open.get(handle);
    if (upload == null) {
      throw new Refusal(404, "RESOURCE_DOES_NOT_EXIST", "No such handle.");
    }
    return upload;
  }

  private Location fileIn(JsonNode request, String field) {
    Location file =
        store
            .locations()
            .resolve("dbfs:" + request.path(field).asText().replaceFirst("^dbfs:", ""));
    if (file.kind() == Location.Kind.VOLUME || file.isContainer()) {
      throw new Refusal(400, "INVALID_PARAMETER_VALUE", "The path must name a file in DBFS.");
    }
    return file;
  }
}
