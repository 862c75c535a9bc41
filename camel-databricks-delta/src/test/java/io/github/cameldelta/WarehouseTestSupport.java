package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A Camel context and a new table name for each test, against the module's one warehouse. */
@Tag("warehouse")
@Timeout(300)
abstract class WarehouseTestSupport {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final String ERRORS = "errorEndpoint=direct:errors";
  private static final AtomicInteger TABLES = new AtomicInteger();

  final Workspace workspace = Workspace.ofThisRun();

  /** Null for a {@link Conformance} run. */
  final LocalWarehouse warehouse =
      workspace instanceof Workspace.Local local ? local.warehouse() : null;

  final String name = "t" + TABLES.incrementAndGet() + "x";
  final String table = workspace.schema() + "." + name;
  final String staging = "/Volumes/" + workspace.schema().replace('.', '/') + "/staging/" + name;

  /** What reached {@link #ERRORS}. */
  final List<Exchange> rejected = new CopyOnWriteArrayList<>();

  @TempDir Path directory;
  CamelContext context;
  ProducerTemplate template;

  Protocol protocol;

  /** Half of the tests use each protocol, and {@code -Dprotocols=swapped} gives each the other. */
  @BeforeEach
  void setUp(TestInfo test) throws Exception {
    boolean odd = Integer.bitCount(test.getDisplayName().hashCode()) % 2 == 1;
    boolean swapped = "swapped".equals(System.getProperty("protocols"));
    protocol = odd == swapped ? Protocol.STATEMENT_EXECUTION : Protocol.THRIFT;
    startCamel();
  }

  private void startCamel() throws Exception {
    context = new DefaultCamelContext();
    DatabricksDeltaConfiguration defaults = component().getConfiguration();
    defaults.setJdbcUrl(workspace.jdbcUrl(protocol));
    defaults.setToken(workspace.token());
    defaults.setStagingLocation(staging);
    defaults.setSpoolDirectory(spool().toString());
    defaults.setRetryInitialDelay(20);
    defaults.getJdbc().put("AsyncExecPollInterval", "25");
    route(r -> r.from("direct:errors").process(rejected::add));
    context.start();
    template = context.createProducerTemplate();
  }

  @AfterEach
  void tearDown() {
    if (warehouse != null) {
      warehouse.faults().clear();
    }
    context.stop();
  }

  void restartCamel() throws Exception {
    context.stop();
    startCamel();
  }

  DatabricksDeltaComponent component() {
    return context.getComponent("databricks-delta", DatabricksDeltaComponent.class);
  }

  Path spool() {
    return directory.resolve("spool");
  }

  void route(LambdaRouteBuilder route) throws Exception {
    RouteBuilder.addRoutes(context, route);
  }

  String uri(String options) {
    return "databricks-delta:" + table + (options.isEmpty() ? "" : "?" + options);
  }

  /** The options for staging in the local warehouse's S3. */
  String s3(String location) {
    return "stagingLocation=%s&stagingEndpoint=%s&s3AccessKey=key&s3SecretKey=secret&s3Region=eu-west-1"
        .formatted(location, warehouse.s3Endpoint());
  }

  /** Sends with headers given as names and values in turn, and returns however it ended. */
  Exchange attempt(String uri, Object body, Object... headers) {
    return template.send(uri, exchange(body, headers));
  }

  /** As {@link #attempt}, for an exchange that must succeed. */
  Exchange send(String uri, Object body, Object... headers) {
    Exchange exchange = attempt(uri, body, headers);
    assertThat(exchange.getException()).isNull();
    return exchange;
  }

  /** Returns once the exchange has its place in its lane. */
  CompletableFuture<Exchange> sendLater(String uri, Object body, Object... headers)
      throws Exception {
    AsyncProducer producer = context.getEndpoint(uri).createAsyncProducer();
    return producer.processAsync(exchange(body, headers));
  }

  Exchange exchange(Object body, Object... headers) {
    Exchange exchange = new DefaultExchange(context);
    exchange.getIn().setBody(body);
    row(headers).forEach(exchange.getIn()::setHeader);
    return exchange;
  }

  void flush(String uri) {
    send(uri, null, DatabricksDeltaConstants.FLUSH, true);
  }

  /** A record from names and values in turn. */
  static Map<String, Object> row(Object... namesAndValues) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      row.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return row;
  }

  /** JSON written with single quotes. */
  static String json(String text) {
    return text.replace('\'', '"');
  }

  /** Runs a statement with {@code $T} for the table, and returns rows as {@code a|b}. */
  List<String> sql(String statement) {
    return workspace.sql(statement.replace("$T", table)).stream()
        .map(
            row ->
                row.stream()
                    .map(cell -> Objects.toString(cell, "NULL"))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  List<String> rows() {
    return sql("SELECT * FROM $T ORDER BY ALL");
  }

  List<String> columns() {
    return sql("DESCRIBE TABLE $T").stream().map(row -> row.replaceFirst("\\|NULL$", "")).toList();
  }

  /** The statements that the component has sent about this test's tables. */
  List<String> statements() {
    return warehouse.statements().stream().filter(text -> text.contains(name)).toList();
  }

  /** The first word of each. */
  List<String> verbs() {
    return statements().stream().map(text -> text.split(" ", 2)[0]).toList();
  }

  long count(String verb) {
    return verbs().stream().filter(verb::equals).count();
  }

  static void eventually(ThrowingRunnable assertion) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(200)).untilAsserted(assertion);
  }
}
