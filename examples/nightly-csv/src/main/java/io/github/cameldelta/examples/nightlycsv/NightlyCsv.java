package io.github.cameldelta.examples.nightlycsv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.local.LocalWarehouse;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.apache.camel.CamelContext;

/**
 * Runs {@link PricesRoute} against a temporary local warehouse, and prints the table on request.
 */
public final class NightlyCsv {
  private NightlyCsv() {}

  public static void main(String[] args) throws Exception {
    System.out.println("Starting the local warehouse");
    Path inbox = Path.of("target", "inbox").toAbsolutePath();
    try (LocalWarehouse warehouse = LocalWarehouse.shared()) {
      warehouse.sql(PricesRoute.CREATE_TABLE);
      try (CamelContext camel = PricesRoute.start(warehouse, inbox)) {
        System.out.println(
            "Put CSV files in " + inbox + ". Enter prints the table, and Ctrl-D ends.");
        BufferedReader keys = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (camel.isStarted() && keys.readLine() != null) {
          warehouse.sql("SELECT * FROM prices ORDER BY article").forEach(System.out::println);
        }
      }
    }
  }
}
