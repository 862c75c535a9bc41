package io.github.cameldelta.examples.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -Dseed} and {@code -Drounds} give other and longer runs. */
@Timeout(3600)
class MirrorRouteIT {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final List<String> KINDS =
      List.of("insert", "update", "move", "shift", "delete", "merge", "optimize");

  private final LocalWarehouse warehouse = LocalWarehouse.shared();
  private final Random random = new Random(Long.getLong("seed", 7));
  private int nextId;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"true, THRIFT", "false, STATEMENT_EXECUTION"})
  void theCopyFollowsRandomChangesAcrossRestarts(boolean feed, Protocol protocol) throws Exception {
    String from = "source_" + feed;
    String to = "copy_" + feed;
    warehouse.sql(
        "CREATE TABLE %s (id BIGINT PRIMARY KEY, note STRING, total DECIMAL(20,10), at TIMESTAMP) TBLPROPERTIES (delta.enableChangeDataFeed = %s)"
            .formatted(from, feed));
    warehouse.sql(change("insert", from));

    for (int round = 0; round < Integer.getInteger("rounds", 1); round++) {
      List<String> kinds = new ArrayList<>(KINDS);
      Collections.shuffle(kinds, random);
      // The route is stopped in the midst of its work, and finds a backlog when it is back.
      try (CamelContext camel = MirrorRoute.context(warehouse, protocol, directory, from, to)) {
        camel.start();
        await().atMost(PATIENCE).until(() -> TableMirror.status(camel).cursor() != null);
        kinds.subList(0, 3).forEach(kind -> warehouse.sql(change(kind, from)));
      }
      kinds.subList(3, kinds.size()).forEach(kind -> warehouse.sql(change(kind, from)));
      try (CamelContext camel = MirrorRoute.context(warehouse, protocol, directory, from, to)) {
        camel.start();
        String latest = warehouse.sql("DESCRIBE HISTORY " + from + " LIMIT 1").get(0).get(0);
        await()
            .atMost(PATIENCE)
            .untilAsserted(
                () ->
                    assertThat(TableMirror.status(camel).cursor())
                        .as("%s", TableMirror.status(camel))
                        .isEqualTo(latest));

        assertThat(rowsOf(to)).as("after %s", kinds).isNotEmpty().isEqualTo(rowsOf(from));
        assertThat(inspectThroughJmx()).startsWith("id BIGINT\nnote STRING\n").contains("{id=");
      }
    }
  }

  private List<List<String>> rowsOf(String table) {
    return warehouse.sql("SELECT * FROM " + table + " ORDER BY id");
  }

  /** Each keeps the keys unique. */
  private String change(String kind, String table) {
    String some = "abs(hash(id, %s)) %% 3 = 0".formatted(random.nextInt(1000));
    return switch (kind) {
      case "insert" -> "INSERT INTO %s %s".formatted(table, rows(nextId, nextId += 20));
      case "update" ->
          "UPDATE %s SET note = if(id %% 2 = 0, NULL, 'x'), total = total + 1 WHERE %s"
              .formatted(table, some);
      case "move" ->
          "UPDATE %1$s SET id = %2$s WHERE id = %3$s"
              .formatted(
                  table, nextId++, warehouse.sql("SELECT min(id) FROM " + table).get(0).get(0));
      case "shift" -> "UPDATE %s SET id = %s - id".formatted(table, nextId - 1);
      case "delete" -> "DELETE FROM %s WHERE %s".formatted(table, some);
      case "merge" ->
          ("MERGE INTO %s t USING (%s) s ON t.id = s.id WHEN MATCHED AND s.id %% 4 = 0 THEN DELETE"
                  + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *")
              .formatted(table, rows(random.nextInt(nextId / 2), nextId += 5));
      default -> "OPTIMIZE " + table;
    };
  }

  private String rows(int first, int end) {
    return ("SELECT id, concat('é', hash(id, %1$s)) AS note, CAST(hash(id, %1$s) / 7 AS DECIMAL(20,10)) AS total,"
            + " timestamp_micros(hash(id, %1$s) * 1000003L) AS at FROM range(%2$s, %3$s)")
        .formatted(random.nextInt(1000), first, end);
  }

  private static String inspectThroughJmx() throws Exception {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    Set<ObjectName> consumers =
        server.queryNames(new ObjectName("org.apache.camel:type=consumers,*"), null);
    assertThat(consumers).hasSize(1);
    ObjectName consumer = consumers.iterator().next();
    assertThat(server.getAttribute(consumer, "Delay")).isEqualTo(500L);
    return (String) server.invoke(consumer, "inspectQuery", null, null);
  }
}
