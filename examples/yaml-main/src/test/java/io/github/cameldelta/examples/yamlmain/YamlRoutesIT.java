package io.github.cameldelta.examples.yamlmain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class YamlRoutesIT {
  @RegisterExtension static final LocalWarehouse warehouse = LocalWarehouse.shared();

  @TempDir Path inbox;
  private final Main main = new Main();

  @BeforeEach
  void useLocalWarehouse() {
    warehouse.properties().forEach(main::addOverrideProperty);
    main.addOverrideProperty("inbox", inbox.toString());
  }

  @AfterEach
  void stop() {
    main.stop();
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(Duration.ofMinutes(2)).ignoreExceptions().untilAsserted(assertion);
  }

  @Test
  void aFileInTheInboxIsMerged() throws IOException {
    Files.writeString(
        inbox.resolve("orders.jsonl"),
        "{\"id\":1,\"item\":\"tea\"}\n{\"id\":1,\"item\":\"jam\"}\n");
    main.start();

    eventually(() -> assertThat(inbox.resolve(".camel/orders.jsonl")).exists());
    assertThat(warehouse.rows("orders")).containsExactly(Map.of("id", "1", "item", "jam"));
    assertThat(warehouse.sql("SHOW TBLPROPERTIES orders"))
        .contains(List.of("delta.enableChangeDataFeed", "true"));
  }

  @Test
  void theKameletsCopyATable() {
    warehouse.sql("CREATE TABLE products AS SELECT id, concat('p', id) AS name FROM range(2)");
    main.configure().withRoutesIncludePattern("classpath:kamelet-copy.yaml");
    main.start();

    eventually(
        () ->
            assertThat(warehouse.rows("products_copy"))
                .containsExactlyInAnyOrderElementsOf(warehouse.rows("products")));
  }

  @Test
  void aKameletTakesANamedConnectionAndAnyQuery() {
    main.addOverrideProperty("camel.component.databricks-delta.token", "not the token");
    main.addOverrideProperty(
        "camel.component.databricks-delta.connections.lake.token", warehouse.token());
    main.addOverrideProperty(
        "camel.kamelet.databricks-delta-source.query", "SELECT 7 & 3 %20 + 0 AS n");
    main.configure().withRoutesCollectorEnabled(false);
    List<Object> rows = new CopyOnWriteArrayList<>();
    main.configure()
        .addRoutesBuilder(
            new RouteBuilder() {
              @Override
              public void configure() {
                from("kamelet:databricks-delta-source?table=any&connection=lake")
                    .process(exchange -> rows.add(exchange.getIn().getBody()));
              }
            });
    main.start();

    eventually(() -> assertThat(rows).containsExactly(Map.of("n", 3)));
  }

  @Test
  void aKameletsOwnTokenWins() {
    main.addOverrideProperty("camel.component.databricks-delta.token", "not the token");
    main.addOverrideProperty("camel.kamelet.databricks-delta-sink.token", warehouse.token());
    main.configure().withRoutesCollectorEnabled(false);
    main.start();

    main.getCamelContext()
        .createProducerTemplate()
        .sendBody(
            "kamelet:databricks-delta-sink?table=own&autoCreateTable=true",
            List.of(Map.of("id", 1)));

    assertThat(warehouse.rows("own")).containsExactly(Map.of("id", "1"));
  }
}
