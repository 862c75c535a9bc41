package io.github.cameldelta.system;

import io.github.cameldelta.DatabricksDeltaComponent;
import io.github.cameldelta.DatabricksDeltaConfiguration;
import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.local.LocalWarehouse;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;

/** The component in a {@link ChildJvm}, set up for its parent's warehouse. */
final class Delta {
  private Delta() {}

  static List<String> flags(LocalWarehouse warehouse, Path spool) {
    return List.of(
        "-Ddelta.url=" + warehouse.jdbcUrl(),
        "-Ddelta.token=" + warehouse.token(),
        "-Ddelta.spool=" + spool);
  }

  /** Not yet started. */
  static CamelContext camel() {
    CamelContext camel = new DefaultCamelContext();
    DatabricksDeltaConfiguration defaults = component(camel).getConfiguration();
    defaults.setJdbcUrl(System.getProperty("delta.url"));
    defaults.setToken(System.getProperty("delta.token"));
    defaults.setSpoolDirectory(System.getProperty("delta.spool"));
    defaults.setStagingLocation("/Volumes/main/default/staging");
    return camel;
  }

  static DatabricksDeltaComponent component(CamelContext camel) {
    return camel.getComponent("databricks-delta", DatabricksDeltaComponent.class);
  }

  static void flush(ProducerTemplate template, String uri) {
    template.sendBodyAndHeader(uri, null, DatabricksDeltaConstants.FLUSH, true);
  }
}
