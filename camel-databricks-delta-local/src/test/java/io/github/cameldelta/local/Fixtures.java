package io.github.cameldelta.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** Real clients of the shared warehouse. */
final class Fixtures {
  static final LocalWarehouse WAREHOUSE = LocalWarehouse.shared();
  static final String VOLUME = "/Volumes/main/default/staging";
  static final Duration PATIENCE = Duration.ofMinutes(1);
  static final S3Client S3 =
      S3Client.builder()
          .endpointOverride(URI.create(WAREHOUSE.s3Endpoint()))
          .forcePathStyle(true)
          .region(Region.US_EAST_1)
          .defaultsMode(DefaultsMode.STANDARD)
          .credentialsProvider(
              StaticCredentialsProvider.create(AwsBasicCredentials.create("a", "b")))
          .build();

  private Fixtures() {}

  /** Takes further properties as key, value, key, value. */
  static Connection connect(Protocol protocol, String... keysAndValues) throws SQLException {
    var properties = new Properties();
    properties.setProperty("PWD", WAREHOUSE.token());
    for (int i = 0; i < keysAndValues.length; i += 2) {
      properties.setProperty(keysAndValues[i], keysAndValues[i + 1]);
    }
    return DriverManager.getConnection(WAREHOUSE.jdbcUrl(protocol), properties);
  }

  /** Each row as its cells with a bar between them. */
  @SuppressWarnings("AnnotateFormatMethod") // Without arguments, the text is not a format.
  static List<String> sql(String statement, Object... arguments) {
    return WAREHOUSE
        .sql(arguments.length == 0 ? statement : statement.formatted(arguments))
        .stream()
        .map(row -> String.join("|", row))
        .toList();
  }

  static String firstCell(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      assertThat(rows.next()).isTrue();
      return rows.getString(1);
    }
  }

  static void assertFails(String statement, String errorClass, String sqlState) {
    assertThatThrownBy(() -> WAREHOUSE.sql(statement))
        .hasMessageStartingWith("[" + errorClass)
        .hasMessageContaining("SQLSTATE: " + sqlState);
  }

  static <T> Future<T> inBackground(Callable<T> work) {
    var task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  /** A name that no other test uses. */
  static String unique(String prefix) {
    return prefix + UUID.randomUUID().toString().substring(0, 8);
  }

  /** Puts a file into the bucket {@code staging}. */
  static void upload(String key, String content) {
    S3.putObject(put -> put.bucket("staging").key(key), RequestBody.fromString(content));
  }

  static HttpResponse<String> http(String method, String path, String token, String body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(WAREHOUSE.s3Endpoint() + path))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Authorization", "Bearer " + token)
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
  }

  /** The latest entry of the statement log whose text holds the marker. */
  static Optional<JsonNode> logEntry(String marker) throws IOException, InterruptedException {
    return new ObjectMapper()
        .readTree(http("GET", "/_local/statements", WAREHOUSE.token(), "").body())
        .valueStream()
        .filter(entry -> entry.path("text").asText().contains(marker))
        .reduce((first, second) -> second);
  }
}
