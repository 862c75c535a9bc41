package io.github.cameldelta.springboot;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.DatabricksDeltaEndpoint;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.main.Main;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.apache.camel.spring.boot.CamelAutoConfiguration;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.support.processor.state.MemoryStateRepository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/**
 * Sets each option of the catalog to something other than its default, in each place that takes it.
 */
class EveryOptionTest {
  private static final String SCHEME = "databricks-delta";

  /** With a dot, a space, capitals and an underscore, each of which some binder would change. */
  private static final String KEY = "delta.Order Id_x";

  private static final Map<String, Object> BEANS =
      Map.of(
          "dataSource", stub(DataSource.class),
          "tokenSupplier", stub(Supplier.class),
          "stateRepository", new MemoryStateRepository());

  private record Sample(String option, String key, String text, Object expected) {
    String name() {
      return option + key;
    }
  }

  static Object stub(Class<?> type) {
    return Proxy.newProxyInstance(
        EveryOptionTest.class.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "equals" -> proxy == arguments[0];
              case "hashCode" -> 0;
              default -> type.getName();
            });
  }

  private static List<Sample> samples(boolean forEndpoint) {
    JsonNode endpointOptions = Catalog.read().get("properties");
    List<Sample> samples =
        Catalog.options().entrySet().stream()
            .filter(
                option ->
                    forEndpoint
                        ? endpointOptions.has(option.getKey())
                        : !option.getKey().matches("connections|stagingProfiles"))
            .map(option -> sample(option.getKey(), option.getValue()))
            .toList();
    assertThat(samples).hasSizeGreaterThan(140);
    return samples;
  }

  private static Sample sample(String name, JsonNode option) {
    if (option.has("prefix")) {
      return new Sample(name, "." + KEY, "a b", Map.of(KEY, "a b"));
    } else if (BEANS.containsKey(name)) {
      return new Sample(name, "", "#bean:" + name, BEANS.get(name));
    } else if (option.get("type").asText().equals("duration")) {
      return new Sample(
          name,
          "",
          "7s",
          option.get("javaType").asText().equals("long") ? 7000 : Duration.ofSeconds(7));
    }
    String text =
        switch (option.get("type").asText()) {
          case "boolean" -> String.valueOf(!option.path("defaultValue").asBoolean());
          case "integer" -> "77";
          case "number" -> "7.5";
          case "enum" ->
              option
                  .get("enum")
                  .valueStream()
                  .map(JsonNode::asText)
                  .filter(value -> !value.equals(option.path("defaultValue").asText()))
                  .findFirst()
                  .orElseThrow();
          default -> "some-" + name;
        };
    return new Sample(name, "", option.has("enum") ? text.toLowerCase(Locale.ROOT) : text, text);
  }

  private static void assertAllSet(
      List<Sample> samples, PropertyConfigurer configurer, Object target) {
    assertThat(samples)
        .allSatisfy(
            sample ->
                assertThat(
                        ((PropertyConfigurerGetter) configurer)
                            .getOptionValue(target, sample.option(), false))
                    .as(sample.option())
                    .hasToString(sample.expected().toString()));
  }

  private static void assertAllSet(CamelContext camel) {
    Component component = camel.getComponent(SCHEME);
    assertAllSet(samples(false), component.getComponentPropertyConfigurer(), component);
  }

  private static void assertAllSet(CamelContext camel, String uri) {
    BEANS.forEach(camel.getRegistry()::bind);
    assertAllSet(
        samples(true),
        camel.getComponent(SCHEME).getEndpointPropertyConfigurer(),
        camel.getEndpoint(uri));
  }

  @Test
  void eachHasADescriptionAndALabel() {
    assertThat(Catalog.options())
        .allSatisfy(
            (name, option) ->
                assertThat(
                        List.of(option.path("description").asText(), option.path("label").asText()))
                    .as(name)
                    .doesNotContain(""));
  }

  @Test
  void fromAUri() throws Exception {
    try (CamelContext camel = new DefaultCamelContext()) {
      camel.init();
      assertAllSet(
          camel,
          samples(true).stream()
              .map(sample -> sample.name() + "=" + sample.text())
              .collect(joining("&", SCHEME + ":t?", "")));
    }
  }

  @Test
  void fromAYamlRoute() throws Exception {
    String route =
        """
        - from:
            uri: direct:in
            steps:
              - to:
                  uri: databricks-delta:t
                  parameters:
        """
            + samples(true).stream()
                .map(sample -> " ".repeat(12) + sample.name() + ": '" + sample.text() + "'\n")
                .collect(joining());
    try (DefaultCamelContext camel = new DefaultCamelContext()) {
      assertAllSet(camel, urisOf(camel, route).get(0));
    }
  }

  @Test
  void aKeyKeepsItsDashOnlyInTheUriOfAYamlRoute() throws Exception {
    String route =
        """
        - from:
            uri: direct:in
            steps:
              - to:
                  uri: databricks-delta:t?columnMap.net-kg=w
              - to:
                  uri: databricks-delta:t
                  parameters:
                    columnMap.net-kg: w
        """;
    try (DefaultCamelContext camel = new DefaultCamelContext()) {
      assertThat(urisOf(camel, route))
          .map(
              uri ->
                  camel
                      .getEndpoint(uri, DatabricksDeltaEndpoint.class)
                      .getConfiguration()
                      .getColumnMap())
          .containsExactly(Map.of("net-kg", "w"), Map.of("netKg", "w"));
    }
  }

  private static List<String> urisOf(DefaultCamelContext camel, String yaml) throws Exception {
    camel.build();
    PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("route.yaml", yaml));
    return camel.getRouteDefinitions().get(0).getOutputs().stream()
        .map(step -> ((ToDefinition) step).getUri())
        .toList();
  }

  @Test
  void fromCamelMainsProperties() {
    Main main = new Main();
    BEANS.forEach(main::bind);
    samples(false)
        .forEach(sample -> main.addOverrideProperty(Catalog.PREFIX + sample.name(), sample.text()));
    main.start();
    try {
      assertAllSet(main.getCamelContext());
    } finally {
      main.stop();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fromSpringsProperties(boolean dashed) {
    new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(
                CamelAutoConfiguration.class, DatabricksDeltaAutoConfiguration.class))
        .withInitializer(spring -> BEANS.forEach(spring.getBeanFactory()::registerSingleton))
        .withPropertyValues(
            samples(false).stream()
                .map(
                    sample ->
                        Catalog.PREFIX
                            + (dashed ? Catalog.dashed(sample.option()) : sample.option())
                            + sample.key()
                            + "="
                            + sample.text())
                .toArray(String[]::new))
        .run(spring -> assertAllSet(spring.getBean(CamelContext.class)));
  }
}
