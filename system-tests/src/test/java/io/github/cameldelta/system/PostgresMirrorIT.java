package io.github.cameldelta.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.local.LocalWarehouse;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.debezium.DebeziumConstants;
import org.apache.camel.impl.DefaultCamelContext;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One route mirrors a whole PostgreSQL database: its snapshot, then its changes. */
class PostgresMirrorIT {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final LocalWarehouse warehouse = LocalWarehouse.shared();
  private final Queue<String> problems = new ConcurrentLinkedQueue<>();
  private final AtomicInteger events = new AtomicInteger();
  private final AtomicInteger markers = new AtomicInteger();

  @TempDir Path directory;

  @Test
  void everyDeltaTableEqualsItsSource() throws Exception {
    try (Postgres postgres = new Postgres();
        CamelContext camel = new DefaultCamelContext()) {
      Command.run("pgbench", "--initialize", "--scale=1", "--quiet").successfulOutput();
      pgbench(10);
      postgres.executeScript("postgres-before.sql");

      camel.addRoutes(new Mirror());
      camel.start();
      await("the snapshot").atMost(PATIENCE).until(() -> events.get() > 0);
      catchUp(postgres, camel);

      pgbench(250);
      postgres.executeScript("postgres-changes.sql");
      pgbench(250);
      catchUp(postgres, camel);

      assertThat(problems).as("rejected records and failed exchanges").isEmpty();
      List<List<String>> tables =
          postgres.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
      assertThat(warehouse.sql("SHOW TABLES IN main.mirror")).hasSize(9).hasSameSizeAs(tables);
      SoftAssertions softly = new SoftAssertions();
      for (List<String> table : tables) {
        softly.assertThat(differences(postgres, table.get(0))).as(table.get(0)).isEmpty();
      }
      softly.assertAll();
      System.out.println("Change events: " + events);
    }
  }

  private static void pgbench(int transactionsPerClient) throws Exception {
    Command.run("pgbench", "--no-vacuum", "--client=2", "--transactions=" + transactionsPerClient)
        .successfulOutput();
  }

  /** The log is in commit order, so once a new marker has passed, so has every earlier change. */
  private void catchUp(Postgres postgres, CamelContext camel) throws SQLException {
    int marker = markers.get() + 1;
    postgres.execute("INSERT INTO markers VALUES (" + marker + ")");
    await("marker " + marker)
        .atMost(PATIENCE)
        .failFast(() -> assertThat(problems).isEmpty())
        .until(() -> markers.get() == marker);
    camel
        .createProducerTemplate()
        .sendBodyAndHeader(delta(), null, DatabricksDeltaConstants.FLUSH, true);
  }

  /** The first few rows that one side has more often than the other. */
  private List<String> differences(Postgres postgres, String table) throws SQLException {
    Map<String, String> columns = postgres.columns(table);
    List<String> types = List.copyOf(columns.values());
    String select = "SELECT " + String.join(", ", columns.keySet()) + " FROM ";
    List<List<String>> source = postgres.rows(select + table);
    assertThat(source).as(table).isNotEmpty();
    System.out.printf("%s: %d rows of %d columns%n", table, source.size(), types.size());

    Map<List<Object>, Integer> surplus = new HashMap<>();
    source.forEach(row -> surplus.merge(values(types, row), 1, Integer::sum));
    warehouse
        .sql(select + "main.mirror." + table)
        .forEach(row -> surplus.merge(values(types, row), -1, Integer::sum));
    return surplus.entrySet().stream()
        .filter(row -> row.getValue() != 0)
        .limit(10)
        .map(row -> "%s: %.500s".formatted(row.getValue() > 0 ? "source" : "Delta", row.getKey()))
        .toList();
  }

  private static List<Object> values(List<String> types, List<String> row) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      values.add(row.get(i) == null ? null : Postgres.valueOf(types.get(i), row.get(i)));
    }
    return values;
  }

  private String delta() {
    return "databricks-delta:main.mirror.*"
        + "?bodyFormat=debezium"
        + "&autoCreateTable=true"
        + "&tableMapping=public.*:main.mirror.*"
        + "&tables.pgbench_history.mode=append"
        + "&errorEndpoint=direct:rejected"
        + "&stagingLocation=/Volumes/main/default/staging"
        + ("&jdbcUrl=" + warehouse.jdbcUrl())
        + ("&token=" + warehouse.token())
        + ("&spoolDirectory=" + directory.resolve("spool"));
  }

  private final class Mirror extends RouteBuilder {
    @Override
    public void configure() {
      onException(Exception.class)
          .process(failed -> problems.add("" + failed.getProperty(Exchange.EXCEPTION_CAUGHT)));

      from("debezium-postgres:mirror"
              + "?databaseHostname=127.0.0.1"
              + ("&databasePort=" + Postgres.port())
              + "&databaseUser=postgres&databasePassword=unused&databaseDbname=postgres"
              + "&pluginName=pgoutput"
              + "&topicPrefix=source"
              // Debezium skips truncates by default.
              + "&skippedOperations=none"
              + ("&offsetStorageFileName=" + directory.resolve("offsets")))
          .to(delta())
          .process(this::count);

      from("direct:rejected")
          .process(
              rejected ->
                  problems.add(
                      "" + rejected.getIn().getHeader(DatabricksDeltaConstants.ERROR_MESSAGE)));
    }

    private void count(Exchange event) {
      events.incrementAndGet();
      if ("source.public.markers"
          .equals(event.getIn().getHeader(DebeziumConstants.HEADER_IDENTIFIER))) {
        markers.incrementAndGet();
      }
    }
  }
}
