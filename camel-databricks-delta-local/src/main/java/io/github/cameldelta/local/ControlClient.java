package io.github.cameldelta.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;

/** Calls the endpoints that a warehouse has for tests. */
final class ControlClient {
  /** Long enough for a release, which waits for statements to end. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final String baseUrl;
  private final String token;

  ControlClient(String baseUrl, String token) {
    this.baseUrl = baseUrl;
    this.token = token;
  }

  String get(String path, Map<String, String> query) {
    return send("GET", path, query);
  }

  String post(String path, Map<String, String> query) {
    return send("POST", path, query);
  }

  private String send(String method, String path, Map<String, String> query) {
    String parameters =
        query.entrySet().stream()
            .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
            .collect(joining("&"));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(baseUrl + path + "?" + parameters))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header("Authorization", "Bearer " + token)
            .timeout(PATIENCE)
            .build();
    try {
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new IllegalArgumentException(response.body());
      }
      return response.body();
    } catch (HttpTimeoutException e) {
      throw new UncheckedIOException(
          "The local warehouse did not answer %s in %s minutes. Look in its warehouse.log, and for a late statement that never ends."
              .formatted(path, PATIENCE.toMinutes()),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot reach the local warehouse at %s. Is it running?".formatted(baseUrl), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for the local warehouse", e);
    }
  }
}
