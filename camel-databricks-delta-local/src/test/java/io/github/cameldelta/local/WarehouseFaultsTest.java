package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.PATIENCE;
import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.connect;
import static io.github.cameldelta.local.Fixtures.firstCell;
import static io.github.cameldelta.local.Fixtures.http;
import static io.github.cameldelta.local.Fixtures.inBackground;
import static io.github.cameldelta.local.Fixtures.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WarehouseFaultsTest {
  private final Faults faults = WAREHOUSE.faults();

  @AfterEach
  void clearFaults() {
    faults.clear();
  }

  @ParameterizedTest
  @EnumSource
  void anExpiredSessionIsInvalidAndANewOneWorks(Protocol protocol) throws SQLException {
    sql("SELECT 1");
    Connection old = connect(protocol);

    faults.expireSessions();

    assertThat(WAREHOUSE.openSessions()).isZero();
    assertThatThrownBy(() -> firstCell(old, "SELECT 1"))
        .hasStackTraceContaining("Invalid SessionHandle");
    assertThat(sql("SELECT 1")).containsExactly("1");
    assertThat(selectOne(protocol)).isEqualTo("1");
  }

  @ParameterizedTest
  @EnumSource
  void anExpiredTokenIsRefusedUntilTheFaultsAreCleared(Protocol protocol) throws SQLException {
    String original = WAREHOUSE.token();
    try (Connection old = connect(protocol)) {
      String fresh = faults.expireToken();

      assertThat(WAREHOUSE.token()).isEqualTo(fresh).isNotEqualTo(original);
      assertThatThrownBy(() -> firstCell(old, "SELECT 1"))
          .hasStackTraceContaining(protocol == Protocol.THRIFT ? "403" : "PermissionDenied");
      assertThatThrownBy(() -> connect(protocol, "PWD", original)).hasMessageContaining("403");
      assertThat(selectOne(protocol)).isEqualTo("1");
      assertThat(sql("SELECT 1")).containsExactly("1");
      assertThat(WAREHOUSE.openSessions()).isPositive();

      faults.clear();

      assertThat(WAREHOUSE.token()).isEqualTo(original);
      assertThat(firstCell(old, "SELECT 1")).isEqualTo("1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void anOutageDropsEveryCallButTheLaunchers(Protocol protocol) throws SQLException {
    try (Connection open = connect(protocol)) {
      try (Fault outage = faults.outage();
          LocalWarehouse joined = LocalWarehouse.connect(WAREHOUSE.jdbcUrl(), WAREHOUSE.token())) {
        assertThatThrownBy(() -> firstCell(open, "SELECT 1"))
            .hasStackTraceContaining("failed to respond");
        assertThatThrownBy(() -> connect(protocol))
            .hasStackTraceContaining("failed to respond")
            .hasFieldOrPropertyWithValue("SQLState", "CONNECTION_ERROR");
        assertThat(joined.sql("SELECT 1")).containsExactly(List.of("1"));
        assertThat(outage.hits()).isEqualTo(2);
      }
      assertThat(firstCell(open, "SELECT 1")).isEqualTo("1");
    }
  }

  @Test
  void aStartingWarehouseRefusesThrift() throws SQLException {
    Fault starting = faults.starting();
    assertThatThrownBy(() -> connect(Protocol.THRIFT)).hasMessageContaining("503");

    starting.release();

    assertThat(selectOne(Protocol.THRIFT)).isEqualTo("1");
  }

  @Test
  void statementExecutionWaitsForAStartingWarehouse() {
    Fault starting = faults.starting();
    Future<String> waiting = inBackground(() -> selectOne(Protocol.STATEMENT_EXECUTION));
    starting.awaitHit();
    assertThat(waiting).isNotDone();

    starting.release();

    assertThat(waiting).succeedsWithin(PATIENCE).isEqualTo("1");
  }

  @Test
  void aJoinedWarehouseSharesItsFaultsAndOutlivesTheClose() throws SQLException {
    try (LocalWarehouse joined =
        LocalWarehouse.connect(WAREHOUSE.jdbcUrl(Protocol.THRIFT), WAREHOUSE.token())) {
      assertThat(joined.jdbcUrl()).isEqualTo(WAREHOUSE.jdbcUrl());
      joined.faults().onStatement("SELECT 1").fail("X", "42000");
    }
    assertThatThrownBy(() -> selectOne(Protocol.THRIFT)).hasMessageContaining("[X]");
    assertThat(selectOne(Protocol.THRIFT)).isEqualTo("1");
  }

  @Test
  void controlNeedsTheTokenAndALocalUrl() throws Exception {
    assertThat(http("POST", "/_faults/expire-token", "wrong", "").statusCode()).isEqualTo(403);
    assertThat(http("POST", "/_faults/clear", "launcher:wrong", "").statusCode()).isEqualTo(403);
    assertThatThrownBy(() -> LocalWarehouse.connect(WAREHOUSE.jdbcUrl(), "wrong"))
        .hasMessageContaining("Invalid access token");
    assertThatThrownBy(() -> LocalWarehouse.connect(WAREHOUSE.s3Endpoint(), WAREHOUSE.token()))
        .hasMessageContaining("Pass the one that the local warehouse printed");
  }

  private static String selectOne(Protocol protocol) throws SQLException {
    try (Connection connection = connect(protocol)) {
      return firstCell(connection, "SELECT 1");
    }
  }
}
