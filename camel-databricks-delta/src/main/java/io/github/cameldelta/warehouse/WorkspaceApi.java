package io.github.cameldelta.warehouse;

import com.databricks.internal.sdk.core.DatabricksConfig;
import com.databricks.internal.sdk.core.http.Request;
import com.databricks.internal.sdk.core.http.Response;
import com.databricks.jdbc.api.impl.DatabricksConnectionContextFactory;
import com.databricks.jdbc.api.internal.IDatabricksConnectionContext;
import com.databricks.jdbc.dbclient.impl.common.ClientConfigurator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Calls the workspace's REST API, and opens no session on the warehouse.
 *
 * <p>It goes through the driver's own HTTP client, so that every way to sign in, the proxy and the
 * trust store work as they do for statements. That is not the driver's public API, and this is the
 * only class that names it.
 */
public final class WorkspaceApi implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** An HTTP status, and the JSON that came with it, which may be missing. */
  public record Reply(int status, JsonNode body) {}

  private final ConnectionSettings settings;
  private final List<String> secrets;
  private final String address;
  private final ClientConfigurator client;

  /** Reads the secrets as they are now. */
  public WorkspaceApi(ConnectionSettings settings) {
    this.settings = settings;
    Properties properties = settings.toProperties();
    secrets = ConnectionSettings.secretsIn(properties);
    try {
      IDatabricksConnectionContext context =
          DatabricksConnectionContextFactory.create(settings.url().text(), properties);
      address = context.getHostUrl();
      client = new ClientConfigurator(context);
    } catch (SQLException | RuntimeException e) {
      throw failure(e);
    }
  }

  /**
   * Posts the fields as a JSON object.
   *
   * @throws WarehouseException if there is no reply, or the sign-in is refused
   */
  public Reply post(String path, Map<String, Object> fields) {
    Reply reply;
    try {
      DatabricksConfig config = client.getDatabricksConfig();
      Request request =
          new Request("POST", address + path, JSON.writeValueAsString(fields))
              .withHeaders(config.authenticate())
              .withHeader("Content-Type", "application/json")
              .withHeader("User-Agent", "camel-databricks-delta");
      Response response = config.getHttpClient().execute(request);
      try (InputStream body = response.getBody()) {
        reply = new Reply(response.getStatusCode(), parse(body));
      }
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
    if (reply.status() == 407) {
      throw SignInErrors.proxyRefusal();
    }
    return reply;
  }

  private static JsonNode parse(@Nullable InputStream body) throws IOException {
    try {
      return body == null ? JSON.missingNode() : JSON.readTree(body);
    } catch (JsonProcessingException pageOfAProxy) {
      return JSON.missingNode();
    }
  }

  private WarehouseException failure(Exception e) {
    return e instanceof IOException
        ? new WarehouseException(
            Kind.UNAVAILABLE,
            "",
            "%s gave no answer (%s)"
                .formatted(settings.url().workspace(), e.getClass().getSimpleName()))
        : SignInErrors.of(ErrorText.of(e, "", secrets), settings);
  }

  @Override
  public void close() {
    client.close();
  }
}
