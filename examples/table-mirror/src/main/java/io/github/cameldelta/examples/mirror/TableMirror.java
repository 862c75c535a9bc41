package io.github.cameldelta.examples.mirror;

import io.github.cameldelta.DatabricksDeltaConsumer;
import io.github.cameldelta.api.ConsumerStatus;
import io.github.cameldelta.api.ConsumerStatus.Outcome;
import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Runs {@link MirrorRoute} against a temporary local warehouse, and changes the table under it. */
public final class TableMirror {
  private static final List<String> CHANGES =
      List.of(
          "INSERT INTO orders VALUES (1, 'new'), (2, 'new'), (3, 'new')",
          "UPDATE orders SET status = 'paid' WHERE id < 3",
          "UPDATE orders SET id = 9 WHERE id = 1",
          "DELETE FROM orders WHERE id = 3");

  private TableMirror() {}

  public static void main(String[] args) throws Exception {
    System.out.println("Starting the local warehouse");
    Path cursors = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "mirror");
    try (LocalWarehouse warehouse = LocalWarehouse.shared();
        CamelContext camel =
            MirrorRoute.context(warehouse, Protocol.THRIFT, cursors, "orders", "orders_copy")) {
      warehouse.sql(
          "CREATE TABLE orders (id BIGINT PRIMARY KEY, status STRING) TBLPROPERTIES (delta.enableChangeDataFeed = true)");
      camel.start();
      for (String change : CHANGES) {
        warehouse.sql(change);
        awaitVersion(camel, warehouse.sql("DESCRIBE HISTORY orders LIMIT 1").get(0).get(0));
        System.out.printf(
            "%s%n  orders_copy: %s%n",
            change, warehouse.sql("SELECT * FROM orders_copy ORDER BY id"));
      }
    }
  }

  static ConsumerStatus status(CamelContext camel) {
    return ((DatabricksDeltaConsumer) camel.getRoute(MirrorRoute.ID).getConsumer()).status();
  }

  private static void awaitVersion(CamelContext camel, @Nullable String version)
      throws InterruptedException {
    while (!Objects.equals(status(camel).cursor(), version)) {
      if (status(camel).lastOutcome() == Outcome.FAILED) {
        throw new IllegalStateException(status(camel).lastError());
      }
      Thread.sleep(200);
    }
  }
}
