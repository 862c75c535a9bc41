package io.github.cameldelta;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import java.util.Set;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** Load records into Databricks Delta tables. */
@UriEndpoint(
    firstVersion = "0.1.0",
    scheme = "databricks-delta",
    title = "Databricks Delta",
    syntax = "databricks-delta:table",
    producerOnly = true,
    category = {Category.DATABASE, Category.BIGDATA, Category.CLOUD},
    headersClass = DatabricksDeltaConstants.class)
public class DatabricksDeltaEndpoint extends DefaultEndpoint {

  @UriPath(
      description =
          "The table, as catalog.schema.table or the end of that. With a star for its last part,"
              + " each record names its own.")
  @Metadata(required = true)
  private String table;

  @UriParam private DatabricksDeltaConfiguration configuration;

  private final DatabricksDeltaComponent component;
  private final Set<String> givenOptions;
  private volatile @Nullable RunningEndpoint running;

  DatabricksDeltaEndpoint(
      String uri,
      DatabricksDeltaComponent component,
      String table,
      DatabricksDeltaConfiguration configuration,
      Set<String> givenOptions) {
    super(uri, component);
    this.component = component;
    this.table = table;
    this.configuration = configuration;
    this.givenOptions = givenOptions;
  }

  @Override
  public Producer createProducer() {
    return new DatabricksDeltaProducer(this);
  }

  @Override
  public Consumer createConsumer(Processor processor) {
    throw new UnsupportedOperationException(
        "Cannot consume from databricks-delta: it only loads tables. Use it in to(...).");
  }

  @Override
  protected void doStart() throws Exception {
    super.doStart();
    EndpointSettings settings =
        EndpointSettings.of(getCamelContext(), table, configuration, givenOptions);
    running = RunningEndpoint.start(getCamelContext(), settings, component.services());
  }

  /** Sessions are closed here, not with a producer, which may stop before its exchanges end. */
  @Override
  protected void doStop() throws Exception {
    RunningEndpoint stopping = running;
    running = null;
    if (stopping != null) {
      stopping.close();
    }
    super.doStop();
  }

  /** Null unless the endpoint is started. */
  @Nullable RunningEndpoint running() {
    return running;
  }

  public String getTable() {
    return table;
  }

  public void setTable(String table) {
    this.table = table;
  }

  public DatabricksDeltaConfiguration getConfiguration() {
    return configuration;
  }

  public void setConfiguration(DatabricksDeltaConfiguration configuration) {
    this.configuration = configuration;
  }
}
