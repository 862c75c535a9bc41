package io.github.cameldelta.examples.mirror;

import io.github.cameldelta.DatabricksDeltaComponent;
import io.github.cameldelta.DatabricksDeltaConfiguration;
import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Keeps the table {@code mirror.to} equal to {@code mirror.from}. */
final class MirrorRoute extends RouteBuilder {
  static final String ID = "mirror";

  @Override
  public void configure() {
    // The consumer's headers tell the producer each list's operation, key and before-images.
    from("databricks-delta:{{mirror.from}}?incremental=version&rowsPerMessage=10000&delay={{mirror.delay:1m}}")
        .routeId(ID)
        .to("databricks-delta:{{mirror.to}}?mode=merge&autoCreateTable=true");
  }

  /** A context with this route, for a local warehouse. The cursor is kept in the directory. */
  static CamelContext context(
      LocalWarehouse warehouse, Protocol protocol, Path directory, String from, String to)
      throws Exception {
    CamelContext camel = new DefaultCamelContext();
    camel.getPropertiesComponent().addInitialProperty("mirror.from", from);
    camel.getPropertiesComponent().addInitialProperty("mirror.to", to);
    camel.getPropertiesComponent().addInitialProperty("mirror.delay", "500");
    DatabricksDeltaConfiguration options =
        camel.getComponent("databricks-delta", DatabricksDeltaComponent.class).getConfiguration();
    options.setJdbcUrl(warehouse.jdbcUrl(protocol));
    options.setToken(warehouse.token());
    options.setStagingLocation("/Volumes/main/default/staging");
    options.setSpoolDirectory(directory.toString());
    camel.addRoutes(new MirrorRoute());
    return camel;
  }
}
