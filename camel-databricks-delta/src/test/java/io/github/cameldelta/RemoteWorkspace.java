package io.github.cameldelta;

import io.github.cameldelta.local.Protocol;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** A new schema in the workspace that the environment names. It is dropped when the JVM ends. */
final class RemoteWorkspace implements Workspace {
  private static RemoteWorkspace shared;

  private final String url = variable("DATABRICKS_JDBC_URL");
  private final String token = variable("DATABRICKS_TOKEN");
  private final String schema =
      variable("DATABRICKS_CATALOG")
          + ".camel_conformance_"
          + UUID.randomUUID().toString().substring(0, 8);
  private Connection connection;

  private RemoteWorkspace() {}

  static synchronized RemoteWorkspace shared() {
    if (shared == null) {
      RemoteWorkspace workspace = new RemoteWorkspace();
      workspace.sql("CREATE SCHEMA " + workspace.schema);
      Runtime.getRuntime().addShutdownHook(new Thread(workspace::drop));
      workspace.sql("CREATE VOLUME " + workspace.schema + ".staging");
      shared = workspace;
    }
    return shared;
  }

  private static String variable(String name) {
    String value = System.getenv(name);
    if (value == null || value.isBlank()) {
      throw new IllegalStateException(
          "Cannot run the conformance suite: %s is not set. See docs/testing.md.".formatted(name));
    }
    return value;
  }

  /** In a new session, since a failed test may have left the old one in any state. */
  private synchronized void drop() {
    connection = null;
    sql("DROP SCHEMA " + schema + " CASCADE");
  }

  @Override
  public String jdbcUrl(Protocol protocol) {
    return url.replaceAll("(?i);UseThriftClient=[^;]*|;$", "")
        + ";UseThriftClient="
        + (protocol == Protocol.THRIFT ? 1 : 0);
  }

  @Override
  public String token() {
    return token;
  }

  @Override
  public String schema() {
    return schema;
  }

  @Override
  public synchronized List<List<String>> sql(String text) {
    try (Statement statement = connection().createStatement()) {
      statement.setEscapeProcessing(false);
      List<List<String>> rows = new ArrayList<>();
      ResultSet result = statement.execute(text) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private Connection connection() throws SQLException {
    if (connection == null) {
      Properties properties = new Properties();
      properties.putAll(
          Map.of(
              "AuthMech",
              "3",
              "PWD",
              token,
              "TIMEZONE",
              "UTC",
              "ANSI_MODE",
              "true",
              "EnableTelemetry",
              "0",
              "AsyncExecPollInterval",
              "50"));
      connection = DriverManager.getConnection(jdbcUrl(Protocol.THRIFT), properties);
    }
    return connection;
  }
}
