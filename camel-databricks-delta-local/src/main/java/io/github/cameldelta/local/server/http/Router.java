package io.github.cameldelta.local.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.github.cameldelta.local.server.command.Transfers;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shares the one port out, and checks the token.
 *
 * @param byPrefix the endpoints that need the token, by the start of their paths
 */
public record Router(String token, Map<String, Endpoint> byPrefix, Endpoint transfers, Endpoint s3)
    implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);

  @Override
  public void handle(HttpExchange http) throws IOException {
    var exchange = new Exchange(http);
    try {
      route(exchange);
    } catch (IOException | RuntimeException e) {
      LOG.warn("Cannot answer {} {}", exchange.method(), exchange.path(), e);
      exchange.replyError(500, "INTERNAL_ERROR", e.toString());
    } finally {
      http.close();
    }
  }

  private void route(Exchange exchange) throws IOException {
    String authorization = exchange.header("Authorization").orElse("");
    // Told by its signature, so that no bucket's name can clash with another endpoint's path.
    if (authorization.startsWith("AWS4-")) {
      s3.handle(exchange);
      return;
    }
    if (exchange.path().startsWith(Transfers.PATH)) {
      transfers.handle(exchange);
      return;
    }
    Optional<String> prefix =
        byPrefix.keySet().stream().filter(exchange.path()::startsWith).findAny();
    if (prefix.isEmpty()) {
      exchange.replyError(404, "ENDPOINT_NOT_FOUND", "No such endpoint: " + exchange.path());
    } else if (!MessageDigest.isEqual(
        authorization.getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8))) {
      exchange.replyError(
          authorization.isEmpty() ? 401 : 403,
          authorization.isEmpty() ? "UNAUTHENTICATED" : "PERMISSION_DENIED",
          "Invalid access token. Send the one that the warehouse was started with.");
    } else {
      requireNonNull(byPrefix.get(prefix.get())).handle(exchange);
    }
  }

  @Override
  public String toString() {
    return "Router" + byPrefix.keySet();
  }
}
