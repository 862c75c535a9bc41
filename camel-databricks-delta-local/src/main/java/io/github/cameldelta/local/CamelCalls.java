package io.github.cameldelta.local;

import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;

/** Reaches the component through Camel's own interfaces, since its tests depend on this module. */
final class CamelCalls {
  private CamelCalls() {}

  static void configure(CamelContext context, Map<String, String> options) {
    Component component = componentOf(context);
    options.forEach(
        (name, value) ->
            component
                .getComponentPropertyConfigurer()
                .configure(context, component, name, value, false));
  }

  static void flush(CamelContext context) {
    try {
      ((Flushable) componentOf(context)).flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Component componentOf(CamelContext context) {
    Component component = context.getComponent("databricks-delta");
    if (component == null) {
      throw new IllegalStateException(
          "Cannot find the databricks-delta component. Depend on io.github.cameldelta:camel-databricks-delta.");
    }
    return component;
  }
}
