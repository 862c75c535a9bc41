package io.github.cameldelta.local.server.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.local.server.fault.Rules;
import io.github.cameldelta.local.server.fault.Target;
import io.github.cameldelta.local.server.http.Endpoint;
import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** ADLS Gen2 in path style: {@code /account/container/path}. Any credential will do. */
final class AdlsEndpoint implements Endpoint {
  private static final Pattern PATH = Pattern.compile("/([^/]+)/*([^/]*)/*(.*)", Pattern.DOTALL);
  private static final Pattern KEY_TIMES =
      Pattern.compile("<Start>([\\w:.-]+)</Start>\\s*<Expiry>([\\w:.-]+)</Expiry>");

  private final Store store;
  private final Rules faults;
  private final Map<String, OpenUpload> open = new ConcurrentHashMap<>();

  AdlsEndpoint(Store store, Rules faults) {
    this.store = store;
    this.faults = faults;
  }

  @Override
  public void handle(Exchange exchange) throws IOException {
    Refusal.guard(exchange, this::route, AdlsEndpoint::sendError);
  }

  private void route(Exchange exchange) throws IOException {
    Matcher path = PATH.matcher(exchange.path());
    if (!path.matches()) {
      throw Refusal.notImplemented(exchange);
    }
    if ("userdelegationkey".equals(exchange.query().get("comp"))) {
      lendKey(exchange);
      return;
    }
    Path container =
        store
            .locations()
            .containerDirectory(path.group(1), path.group(2))
            .orElseThrow(() -> new Refusal(400, "InvalidResourceName", "Not a valid name."));
    if (path.group(3).isEmpty()) {
      createContainer(exchange, container);
    } else if (!Files.isDirectory(container)) {
      throw new Refusal(404, "FilesystemNotFound", "The container does not exist. Create it.");
    } else {
      routeFile(exchange, path.group(3), fileAt(path.group(1), path.group(2), path.group(3)));
    }
  }

  private static void createContainer(Exchange exchange, Path container) throws IOException {
    if (!exchange.method().equals("PUT") || exchange.query().containsKey("comp")) {
      throw Refusal.notImplemented(exchange);
    }
    if (Files.isDirectory(container)) {
      throw new Refusal(409, "ContainerAlreadyExists", "The container already exists.");
    }
    Files.createDirectories(container);
    exchange.reply(201);
  }

  private void routeFile(Exchange exchange, String key, Location file) throws IOException {
    Map<String, String> query = exchange.query();
    String call = query.getOrDefault("action", query.getOrDefault("resource", ""));
    switch (exchange.method() + " " + call) {
      case "PUT " -> rename(exchange, file);
      case "PUT file" -> {
        if (exchange.header("If-None-Match").isPresent() && Files.exists(file.file())) {
          throw new Refusal(409, "PathAlreadyExists", "The file already exists.");
        }
        // As on Azure, the file exists from now on, and is empty until it is flushed.
        var upload = new OpenUpload(store.uploads(), file);
        upload.publish();
        discard(open.put(file.uri(), upload));
        exchange.reply(201);
      }
      case "PATCH append" -> {
        faults.check(Target.UPLOAD, key);
        uploadOf(file).write(Long.parseLong(query.get("position")), exchange.body());
        exchange.reply(202);
      }
      case "PATCH flush" -> {
        flush(file, Long.parseLong(query.get("position")));
        exchange.reply(200);
      }
      case "DELETE " -> {
        faults.check(Target.DELETE, key);
        discard(open.remove(file.uri()));
        if (!store.uploads().delete(file)) {
          throw notFound();
        }
        exchange.reply(200);
      }
      default -> throw Refusal.notImplemented(exchange);
    }
  }

  private void rename(Exchange exchange, Location target) throws IOException {
    String[] source =
        URLDecoder.decode(
                exchange
                    .header("x-ms-rename-source")
                    .orElseThrow(() -> Refusal.notImplemented(exchange))
                    .replaceFirst("\\?.*", ""),
                UTF_8)
            .split("/", 3);
    if (source.length < 3) {
      throw new Refusal(400, "InvalidSourceUri", "The source must be /container/path.");
    }
    Path from = fileAt(exchange.path().split("/", 3)[1], source[1], source[2]).file();
    if (!Files.isRegularFile(from)) {
      throw new Refusal(404, "SourcePathNotFound", "There is no such file.");
    }
    store.uploads().publish(new Uploads.Draft(from), target, Uploads.IfPresent.REPLACE);
    exchange.reply(201);
  }

  private Location fileAt(String account, String container, String key) {
    return store
        .locations()
        .resolve("abfss://%s@%s.dfs.core.windows.net/%s".formatted(container, account, key));
  }

  private void flush(Location file, long length) throws IOException {
    OpenUpload upload = uploadOf(file);
    if (upload.length() != length) {
      throw new Refusal(400, "InvalidFlushPosition", "That is not where the appended data ends.");
    }
    upload.publish();
    open.remove(file.uri(), upload);
  }

  private OpenUpload uploadOf(Location file) {
    OpenUpload upload = open.get(file.uri());
    if (upload == null) {
      throw notFound();
    }
    return upload;
  }

  private static void discard(@Nullable OpenUpload abandoned) throws IOException {
    if (abandoned != null) {
      abandoned.discard();
    }
  }

  private static Refusal notFound() {
    return new Refusal(404, "PathNotFound", "There is no such file, or it is not being written.");
  }

  /** A key to sign a SAS with. Azure gives one only to a bearer token. */
  private static void lendKey(Exchange exchange) throws IOException {
    if (!exchange.header("Authorization").orElse("").startsWith("Bearer ")) {
      throw new Refusal(403, "AuthenticationFailed", "A delegation key needs an OAuth token.");
    }
    Matcher times = KEY_TIMES.matcher(new String(exchange.body().readAllBytes(), UTF_8));
    if (!times.find()) {
      throw new Refusal(400, "InvalidXmlDocument", "It needs a Start and an Expiry.");
    }
    UUID id = UUID.randomUUID();
    String key =
        """
        <?xml version="1.0" encoding="utf-8"?><UserDelegationKey><SignedOid>%1$s</SignedOid>\
        <SignedTid>%1$s</SignedTid><SignedStart>%2$s</SignedStart><SignedExpiry>%3$s</SignedExpiry>\
        <SignedService>b</SignedService><SignedVersion>2021-08-06</SignedVersion>\
        <Value>%4$s</Value></UserDelegationKey>"""
            .formatted(
                id,
                times.group(1),
                times.group(2),
                Base64.getEncoder().encodeToString(id.toString().getBytes(UTF_8)));
    exchange.reply(200, "application/xml", key.getBytes(UTF_8));
  }

  private static void sendError(Exchange exchange, int status, String code, String message)
      throws IOException {
    exchange.setHeader("x-ms-error-code", code);
    exchange.replyJson(status, Map.of("error", Map.of("code", code, "message", message)));
  }
}
