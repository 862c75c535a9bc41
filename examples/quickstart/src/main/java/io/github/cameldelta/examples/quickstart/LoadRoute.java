package io.github.cameldelta.examples.quickstart;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import java.io.InputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** The Camel route. Its body is JSON text: an object, an array, or JSON Lines. */
final class LoadRoute extends RouteBuilder {
  private final String table;
  private final Workspace workspace;

  private LoadRoute(String table, Workspace workspace) {
    this.table = table;
    this.workspace = workspace;
  }

  @Override
  public void configure() {
    // The caller reports a failure, so Camel need not log it.
    errorHandler(noErrorHandler());

    from("direct:load")
        // The component reads the stream once; a cache would hold the whole file in memory.
        .streamCache("false")
        .to(
            "databricks-delta:"
                + table
                + "?jdbcUrl=RAW(%s)".formatted(workspace.jdbcUrl())
                + "&token=RAW(%s)".formatted(workspace.token())
                + "&stagingLocation=RAW(%s)".formatted(workspace.staging())
                + "&autoCreateTable=true"
                + "&acknowledge=commit");
  }

  /** Sends the file down the route, and returns the number of rows once they are committed. */
  static long load(Request request, Workspace workspace) throws Exception {
    try (CamelContext camel = new DefaultCamelContext();
        InputStream json = request.open()) {
      camel.addRoutes(new LoadRoute(request.table(), workspace));
      camel.start();
      Exchange result =
          camel.createFluentProducerTemplate().to("direct:load").withBody(json).send();
      if (result.getException() != null) {
        throw result.getException();
      }
      return result.getMessage().getHeader(DatabricksDeltaConstants.ROW_COUNT, 0L, Long.class);
    }
  }
}
