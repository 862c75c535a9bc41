package io.github.cameldelta.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

/** Asks a warehouse what it has received and what it holds. */
final class Inspector {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final String baseUrl;
  private final String token;

  Inspector(String baseUrl, String token) {
    this.baseUrl = baseUrl;
    this.token = token;
  }

  List<String> statements() {
    return lines(get("statement-texts"));
  }

  int openSessions() {
    return Integer.parseInt(get("open-sessions"));
  }

  List<String> files(String location) {
    return lines(get("files?location=" + URLEncoder.encode(location, UTF_8)));
  }

  private static List<String> lines(String body) {
    return body.lines().map(line -> URLDecoder.decode(line, UTF_8)).toList();
  }

  private String get(String resource) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(baseUrl + "/_local/" + resource))
            .header("Authorization", "Bearer " + token)
            .timeout(PATIENCE)
            .build();
    try {
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new IllegalArgumentException(response.body());
      }
      return response.body();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot reach the local warehouse. Has it been closed?", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for the local warehouse", e);
    }
  }
}
