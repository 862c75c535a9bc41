package io.github.cameldelta.examples.quarkus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.LocalWarehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Starts the packaged application, as its README does. */
class OrdersRouteIT {
  @RegisterExtension static final LocalWarehouse warehouse = LocalWarehouse.shared();

  @Test
  void aFileInTheInboxIsLoaded(@TempDir Path directory) throws Exception {
    Path inbox = Files.createDirectory(directory.resolve("inbox"));
    Files.writeString(inbox.resolve("orders.json"), "[{\"id\":1,\"item\":\"tea\"}]");
    Path log = directory.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Path.of("target/quarkus-app/quarkus-run.jar").toAbsolutePath().toString())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("DATABRICKS_JDBC_URL", warehouse.jdbcUrl());
    builder.environment().put("DATABRICKS_TOKEN", warehouse.token());
    builder.environment().put("DATABRICKS_STAGING", warehouse.options().get("stagingLocation"));

    Process application = builder.start();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> !application.isAlive() || !Files.exists(inbox.resolve("orders.json")));
    } finally {
      application.destroy();
      application.waitFor();
    }

    assertThat(log).content().contains("Loaded 1 rows into main.default.orders");
    assertThat(warehouse.rows("orders")).containsExactly(Map.of("id", "1", "item", "tea"));
  }
}
