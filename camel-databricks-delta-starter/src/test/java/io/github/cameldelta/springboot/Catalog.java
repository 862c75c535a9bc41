package io.github.cameldelta.springboot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The options that Camel's plugin found in the component. */
final class Catalog {
  static final String PREFIX = "camel.component.databricks-delta.";

  private Catalog() {}

  /** The component's, by name, less the bean that holds them. */
  static Map<String, JsonNode> options() {
    Map<String, JsonNode> options = new TreeMap<>();
    read()
        .get("componentProperties")
        .properties()
        .forEach(option -> options.put(option.getKey(), option.getValue()));
    options.remove("configuration");
    return options;
  }

  static JsonNode read() {
    try (InputStream in =
        Catalog.class.getResourceAsStream("/META-INF/io/github/cameldelta/databricks-delta.json")) {
      return new ObjectMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String dashed(String option) {
    return option.replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
  }
}
