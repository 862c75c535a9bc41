package io.github.cameldelta.system;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;

/** The application that {@link StoresIT} confines. It names no store's classes. */
final class StoreLoader {
  static final int ROWS = 1200;
  private static final int ROW_BYTES = 100 << 10;

  private StoreLoader() {}

  /** Loads and merges through the first URI, and prints why each of the others cannot be used. */
  public static void main(String[] uris) throws Exception {
    try (CamelContext camel = Delta.camel()) {
      RouteBuilder.addRoutes(
          camel,
          routes -> {
            routes.from("direct:load").to(uris[0]);
            routes.from("direct:merge").to(uris[0] + "&mode=merge&keyColumns=id");
          });
      camel.start();
      ProducerTemplate template = camel.createProducerTemplate();
      template.sendBody(
          "direct:load",
          IntStream.range(0, ROWS).mapToObj(id -> Map.of("id", id, "data", dataOf(id))).iterator());
      template.sendBody("direct:merge", List.of(Map.of("id", ROWS, "data", dataOf(ROWS))));

      for (String uri : List.of(uris).subList(1, uris.length)) {
        try {
          camel.getEndpoint(uri).createProducer();
        } catch (RuntimeException e) {
          System.out.println("refused " + e.getMessage());
        }
      }
    }
  }

  /** Random, so that it cannot be compressed. */
  static byte[] dataOf(int id) {
    byte[] data = new byte[ROW_BYTES];
    new Random(id).nextBytes(data);
    return data;
  }
}
