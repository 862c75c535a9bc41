package io.github.cameldelta;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.util.PropertiesHelper;

/** Loads records into Databricks Delta tables. Its options are its endpoints' defaults. */
@Component("databricks-delta")
public class DatabricksDeltaComponent extends DefaultComponent {

  @Metadata(label = "advanced", description = "The default options of every endpoint.")
  private DatabricksDeltaConfiguration configuration = new DatabricksDeltaConfiguration();

  @Metadata(
      label = "batching",
      defaultValue = "10GB",
      description =
          "How many bytes of rows may wait on disk before callers wait too. No table may hold more"
              + " than it leaves free.")
  private String spoolMaxBytes = "10GB";

  @Metadata(
      label = "routing",
      defaultValue = "1000",
      description = "The most tables that are loaded. Records for further ones are rejected.")
  private int maxTables = 1000;

  private final SharedServices services = new SharedServices(this);

  @Override
  protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters)
      throws Exception {
    Set<String> given = Set.copyOf(parameters.keySet());
    DatabricksDeltaConfiguration options = configuration.copy();
    // Bound here, since Camel would read the dots in their keys as paths into nested beans.
    OptionFields.maps(options)
        .forEach(
            (name, map) -> map.putAll(PropertiesHelper.extractProperties(parameters, name + ".")));
    // Camel has escaped what a URI's path cannot hold, such as backticks.
    String table = URLDecoder.decode(remaining.replace("+", "%2B"), StandardCharsets.UTF_8);
    DatabricksDeltaEndpoint endpoint =
        new DatabricksDeltaEndpoint(uri, this, table, options, given);
    setProperties(endpoint, parameters);
    return endpoint;
  }

  /** So that {@code +} and {@code %} in secrets arrive as they were written. */
  @Override
  public boolean useRawUri() {
    return true;
  }

  SharedServices services() {
    return services;
  }

  public DatabricksDeltaConfiguration getConfiguration() {
    return configuration;
  }

  public void setConfiguration(DatabricksDeltaConfiguration configuration) {
    this.configuration = configuration;
  }

  public String getSpoolMaxBytes() {
    return spoolMaxBytes;
  }

  public void setSpoolMaxBytes(String spoolMaxBytes) {
    this.spoolMaxBytes = spoolMaxBytes;
  }

  public int getMaxTables() {
    return maxTables;
  }

  public void setMaxTables(int maxTables) {
    this.maxTables = maxTables;
  }
}
