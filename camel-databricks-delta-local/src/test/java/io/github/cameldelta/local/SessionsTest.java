package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.assertFails;
import static io.github.cameldelta.local.Fixtures.connect;
import static io.github.cameldelta.local.Fixtures.firstCell;
import static io.github.cameldelta.local.Fixtures.http;
import static io.github.cameldelta.local.Fixtures.logEntry;
import static io.github.cameldelta.local.Fixtures.sql;
import static io.github.cameldelta.local.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SessionsTest {
  private static final String ENDLESS = "SELECT max(hash(id)) FROM range(1000000000000)";

  @ParameterizedTest
  @EnumSource
  void anErrorHasItsClassAndState(Protocol protocol) throws SQLException {
    try (Connection connection = connect(protocol)) {
      assertThatThrownBy(() -> firstCell(connection, "SELECT * FROM nowhere"))
          .hasMessageContaining("[TABLE_OR_VIEW_NOT_FOUND]")
          .hasMessageContaining(
              protocol == Protocol.THRIFT
                  ? "Operation failed with error"
                  : "Statement execution failed")
          .hasFieldOrPropertyWithValue("SQLState", "42P01");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWrongTokenIsRefused(Protocol protocol) {
    assertThatThrownBy(() -> connect(protocol, "PWD", "wrong")).hasMessageContaining("403");
  }

  @ParameterizedTest
  @EnumSource
  void aSessionStartsWithWhatTheDriverAsksFor(Protocol protocol) throws SQLException {
    String catalog = unique("c-");
    sql("CREATE CATALOG `%s`", catalog);
    String query = "SELECT concat_ws(' ', current_catalog(), current_schema(), current_timezone())";
    try (Connection plain = connect(protocol);
        Connection set =
            connect(
                protocol, "ConnCatalog", catalog, "TIMEZONE", "Asia/Tokyo", "ANSI_MODE", "false")) {
      assertThat(firstCell(set, query)).isEqualTo(catalog + " default Asia/Tokyo");
      assertThat(firstCell(set, "SELECT int('x')")).isNull();
      assertThat(firstCell(plain, query)).isEqualTo("main default UTC");
      assertThatThrownBy(() -> firstCell(plain, "SELECT int('x')"))
          .hasMessageContaining("[CAST_INVALID_INPUT]");
    }
    assertThatThrownBy(() -> connect(protocol, "ConnCatalog", "nowhere"))
        .hasMessageContaining("[CATALOG_NOT_FOUND]");
  }

  @Test
  void onlyAWarehousesSettingsCanBeSet() throws SQLException {
    assertFails("SET spark.databricks.delta.write.txnAppId = a", "CONFIG_NOT_AVAILABLE", "42K0I");
    assertFails("SET TIMEZONE = Mars", "INVALID_CONF_VALUE", "22022");
    try (Connection connection = connect(Protocol.STATEMENT_EXECUTION);
        Statement statement = connection.createStatement()) {
      statement.execute("SET timezone = Asia/Tokyo");
      assertThat(firstCell(connection, "SELECT current_timezone()")).isEqualTo("Asia/Tokyo");
      statement.execute("RESET");
      assertThat(firstCell(connection, "SELECT current_timezone()")).isEqualTo("UTC");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQueryTimeoutStopsTheStatement(Protocol protocol) throws Exception {
    String marker = unique("m");
    try (Connection connection = connect(protocol);
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute(ENDLESS + " " + marker))
          .isInstanceOf(SQLTimeoutException.class)
          .hasMessageContaining("time");
      assertThat(logEntry(marker).orElseThrow().path("state").asText()).isIn("CANCELED", "FAILED");
    }
  }

  @Test
  void theSessionsStatementTimeoutAppliesToo() throws SQLException {
    try (Connection connection = connect(Protocol.STATEMENT_EXECUTION, "STATEMENT_TIMEOUT", "1")) {
      assertThatThrownBy(() -> firstCell(connection, ENDLESS))
          .isInstanceOf(SQLTimeoutException.class)
          .hasMessageContaining("57KD0");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStatementCanBeCancelled(Protocol protocol) throws SQLException {
    try (Connection connection = connect(protocol);
        Statement statement = connection.createStatement()) {
      var running = new FutureTask<>(() -> statement.execute(ENDLESS));
      new Thread(running).start();
      // The driver can cancel only once the first reply has told it the statement's id.
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(
              () -> {
                statement.cancel();
                return running.isDone();
              });
      assertThatThrownBy(running::get)
          .cause()
          .hasMessageContaining("was cancelled")
          .hasFieldOrPropertyWithValue("SQLState", "HY008");
      assertThat(firstCell(connection, "SELECT count(*) FROM range(3)")).isEqualTo("3");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aClosedSessionIsReportedAsInvalid(Protocol protocol) throws Exception {
    String marker = unique("m");
    Connection connection = connect(protocol);
    firstCell(connection, "SELECT 1 AS " + marker);
    String session = logEntry(marker).orElseThrow().path("sessionId").asText();
    http("DELETE", "/api/2.0/sql/sessions/" + session, WAREHOUSE.token(), "");

    assertThatThrownBy(() -> firstCell(connection, "SELECT 1"))
        .hasStackTraceContaining("Invalid SessionHandle");
  }

  @ParameterizedTest
  @EnumSource
  void sessionsAndStatementsAreVisibleButNotTheLaunchersOwn(Protocol protocol) throws Exception {
    String marker = unique("m");
    int before = WAREHOUSE.openSessions();
    try (Connection connection = connect(protocol)) {
      firstCell(connection, "SELECT 'a+b\n' AS " + marker);
      sql("SELECT 2");
      assertThat(WAREHOUSE.openSessions()).isEqualTo(before + 1);
    }
    assertThat(WAREHOUSE.openSessions()).isEqualTo(before);
    assertThat(WAREHOUSE.statements()).endsWith("SELECT 'a+b\n' AS " + marker);
    JsonNode entry = logEntry(marker).orElseThrow();
    assertThat(entry.path("protocol").asText()).isEqualTo(protocol.name());
    assertThat(entry.path("state").asText()).isEqualTo("SUCCEEDED");
    assertThat(entry.path("endedAt").isTextual()).isTrue();
  }

  @Test
  void theLogNeedsTheTokenAndHoldsNoCredential() throws Exception {
    String table = unique("t");
    String copy =
        "COPY INTO %s FROM 's3://staging/x' WITH (CREDENTIAL (AWS_SECRET_KEY = 'hush')) FILEFORMAT = CSV";
    try (Connection connection = connect(Protocol.THRIFT)) {
      assertThatThrownBy(() -> connection.createStatement().execute(copy.replace("%s", table)))
          .hasMessageContaining("[COPY_INTO_CREDENTIALS_REQUIRED]");
    }
    assertThat(logEntry(table).orElseThrow().toString()).contains("42601").doesNotContain("hush");
    assertThat(http("GET", "/_local/statements", "wrong", "").statusCode()).isEqualTo(403);
  }

  @Test
  void aMalformedRequestIsRefused() throws Exception {
    assertThat(http("POST", "/api/2.0/sql/statements/", WAREHOUSE.token(), "{").body())
        .contains("MALFORMED_REQUEST");
    assertThat(http("POST", "/sql/1.0/warehouses/local", WAREHOUSE.token(), "").body())
        .contains("MALFORMED_REQUEST");
  }
}
