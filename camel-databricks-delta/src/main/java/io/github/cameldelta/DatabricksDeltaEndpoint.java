package io.github.cameldelta;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import java.time.Duration;
import java.util.Set;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.EndpointServiceLocation;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.ScheduledPollEndpoint;
import org.jspecify.annotations.Nullable;

/** Load records into Databricks Delta tables, and read their rows and changes. */
@UriEndpoint(
    firstVersion = "0.1.0",
    scheme = "databricks-delta",
    title = "Databricks Delta",
    syntax = "databricks-delta:table",
    category = {Category.DATABASE, Category.BIGDATA, Category.CLOUD},
    headersClass = DatabricksDeltaConstants.class)
public class DatabricksDeltaEndpoint extends ScheduledPollEndpoint
    implements EndpointServiceLocation {
  private static final Duration DEFAULT_DELAY = Duration.ofMinutes(1);

  @UriPath(
      description =
          "The table, as catalog.schema.table or the end of that. With a star for its last part,"
              + " each record names its own.")
  @Metadata(required = true)
  private String table;

  @UriParam private DatabricksDeltaConfiguration configuration;

  // Declared again for its default: each poll keeps a billed warehouse awake.
  @UriParam(
      label = "consumer,scheduler",
      defaultValue = "60000",
      javaType = "java.time.Duration",
      description = "The time between polls.")
  private long delay = -1;

  private final DatabricksDeltaComponent component;
  private final Set<String> givenOptions;
  private volatile boolean produces;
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
  public Producer createProducer() throws Exception {
    Sides.checkProducer(givenOptions);
    // Under the lock that start and stop hold.
    lock.lock();
    try {
      produces = true;
      if (isStarted() && running == null) {
        startLoading();
      }
    } finally {
      lock.unlock();
    }
    return new DatabricksDeltaProducer(this);
  }

  @Override
  public Consumer createConsumer(Processor processor) throws Exception {
    Sides.checkConsumer(givenOptions);
    DatabricksDeltaConsumer consumer =
        new DatabricksDeltaConsumer(this, processor, consumerSettings(), component.services());
    configureConsumer(consumer);
    if (delay < 0) {
      consumer.setDelay(Math.max(1, getTimeUnit().convert(DEFAULT_DELAY)));
    }
    return consumer;
  }

  /**
   * Camel may start an endpoint before it says what for. Its options tell, as a rule. One whose
   * options fit both sides must not touch the spool until it is asked for a producer.
   */
  @Override
  protected void doStart() throws Exception {
    super.doStart();
    if (Sides.namesConsumer(givenOptions)) {
      Sides.checkOneSide(givenOptions);
      var unused = consumerSettings(); // A bad option fails here, as a producer's does.
    } else if (produces || (Sides.namesProducer(givenOptions) && hasStaging())) {
      startLoading();
    }
  }

  /** Without any, a consumer's mistake would be reported as a missing stagingLocation. */
  private boolean hasStaging() {
    return configuration.getStagingLocation() != null || configuration.getStagingProfile() != null;
  }

  private void startLoading() throws Exception {
    EndpointSettings settings =
        EndpointSettings.of(getCamelContext(), table, configuration, givenOptions);
    running = RunningEndpoint.start(getCamelContext(), settings, component.services());
  }

  private ConsumerSettings consumerSettings() {
    boolean repeats = getRepeatCount() > 0 || Sides.names(givenOptions, "repeatCount");
    return ConsumerSettings.of(getCamelContext(), table, configuration, givenOptions, repeats);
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

  /** Null unless the endpoint is started, and loads. */
  @Nullable RunningEndpoint running() {
    return running;
  }

  @Override
  public void setDelay(long delay) {
    super.setDelay(delay);
    this.delay = delay;
  }

  /** The warehouse's host once a producer has started, and never its URL. */
  @Override
  public @Nullable String getServiceUrl() {
    RunningEndpoint current = running;
    return current == null ? null : current.workspace();
  }

  @Override
  public String getServiceProtocol() {
    return "jdbc";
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
