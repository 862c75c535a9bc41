package io.github.cameldelta.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.LocalWarehouse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebeziumFailureIT {
  private final LocalWarehouse warehouse = LocalWarehouse.shared();
  private final AtomicInteger events = new AtomicInteger();

  @TempDir Path directory;

  @Test
  void anEventWhoseExchangeFailsStopsTheRouteAndIsDeliveredAgain() throws Exception {
    warehouse.sql("CREATE TABLE main.default.strict (id INT, n INT)");
    try (Postgres postgres = new Postgres();
        CamelContext camel = new DefaultCamelContext()) {
      postgres.execute(
          "CREATE SCHEMA strict; CREATE TABLE strict.t (id INT PRIMARY KEY, n BIGINT); INSERT INTO strict.t VALUES (1, 1)");
      RouteBuilder.addRoutes(camel, this::configure);
      camel.start();
      eventually(() -> events.get() == 1);

      // Too large for the Delta table's column.
      postgres.execute("INSERT INTO strict.t VALUES (2, 2), (3, 3000000000), (4, 4)");
      eventually(() -> camel.getRouteController().getRouteStatus("mirror").isStopped());
      assertThat(rows()).containsExactly("1", "2");

      warehouse.sql(
          "ALTER TABLE main.default.strict SET TBLPROPERTIES ('delta.enableTypeWidening' = 'true')");
      warehouse.sql("ALTER TABLE main.default.strict ALTER COLUMN n TYPE BIGINT");
      camel.getRouteController().startRoute("mirror");

      eventually(() -> rows().contains("4"));
      assertThat(rows()).containsExactly("1", "2", "3000000000", "4");
    }
  }

  private List<String> rows() {
    return warehouse.sql("SELECT n FROM main.default.strict ORDER BY id").stream()
        .map(row -> row.get(0))
        .toList();
  }

  private static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(500)).until(condition);
  }

  private void configure(RouteBuilder routes) {
    routes
        .from(
            "debezium-postgres:strict?exceptionHandler=#class:io.github.cameldelta.StopOnFailure"
                + "&databaseHostname=127.0.0.1&databaseUser=postgres&databasePassword=unused"
                + ("&databaseDbname=postgres&databasePort=" + Postgres.port())
                + "&pluginName=pgoutput&slotName=strict&publicationName=strict&publicationAutocreateMode=filtered"
                + "&topicPrefix=strict&schemaIncludeList=strict&offsetFlushIntervalMs=0"
                + ("&offsetStorageFileName=" + directory.resolve("offsets")))
        .routeId("mirror")
        .to(
            "databricks-delta:main.default.strict?bodyFormat=debezium&onRecordError=fail&batchInterval=500"
                + "&stagingLocation=/Volumes/main/default/staging"
                + ("&jdbcUrl=" + warehouse.jdbcUrl())
                + ("&token=" + warehouse.token())
                + ("&spoolDirectory=" + directory.resolve("spool")))
        .process(event -> events.incrementAndGet());
  }
}
