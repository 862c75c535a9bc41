package io.github.cameldelta.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.local.LocalWarehouse;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The system refuses writes part of the way through, as it does when a disk is full. */
class FullDiskIT {
  private static final String URI =
      "databricks-delta:main.default.full_disk?autoCreateTable=true&batchInterval=1h";

  private final LocalWarehouse warehouse = LocalWarehouse.shared();

  @TempDir Path spool;

  @Test
  void anExchangeThatCannotBeWrittenFailsWholeAndTheRestLoadOnceThereIsRoom() throws Exception {
    try (ChildJvm sender = new ChildJvm(ChildJvm.brief(warehouse, spool), Sender.class)) {
      sender.awaitSuccess(ChildJvm.PATIENCE);

      assertThat(sender.printed("failed"))
          .hasSize(3)
          .allSatisfy(
              message ->
                  assertThat(message).contains("Cannot write to the spool file", "free space"));
      assertThat(warehouse.sql("SELECT id FROM main.default.full_disk ORDER BY id"))
          .extracting(row -> row.get(0))
          .hasSizeGreaterThan(10)
          .isEqualTo(sender.printed("acknowledged"));
    }
  }

  static final class Sender {
    public static void main(String[] arguments) throws Exception {
      try (CamelContext camel = Delta.camel()) {
        camel.start();
        ProducerTemplate template = camel.createProducerTemplate();
        limitFileSize("20000");
        int id = 0;
        for (int failures = 0; failures < 3; id++) {
          failures += send(template, id) ? 0 : 1;
        }
        limitFileSize("unlimited");
        send(template, id);
      }
      System.exit(0);
    }

    private static boolean send(ProducerTemplate template, int id) {
      try {
        template.sendBody(URI, Map.of("id", id, "text", "x".repeat(1000)));
        System.out.println("acknowledged " + id);
        return true;
      } catch (CamelExecutionException e) {
        System.out.println("failed " + e.getCause().getMessage());
        return false;
      }
    }

    private static void limitFileSize(String bytes) throws Exception {
      int exitCode =
          new ProcessBuilder(
                  "prlimit", "--pid=" + ProcessHandle.current().pid(), "--fsize=" + bytes + ":")
              .start()
              .waitFor();
      assertThat(exitCode).isZero();
    }
  }
}
