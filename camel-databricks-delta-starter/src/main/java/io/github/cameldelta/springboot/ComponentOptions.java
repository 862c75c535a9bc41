package io.github.cameldelta.springboot;

import io.github.cameldelta.DatabricksDeltaComponent;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.apache.camel.support.PropertyBindingSupport;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * Gives a component the options in Spring's environment. They are read under their own names, since
 * Spring's binder would drop spaces and signs from keys such as {@code columnMap.Order Id}, and the
 * component's generated configurer says what options there are.
 */
final class ComponentOptions {
  private static final Pattern OURS =
      Pattern.compile("(?is)camel[._]component[._]databricks[-_]?delta[._](.+)");
  private static final Pattern OPTION_AND_KEY = Pattern.compile("(?s)([^.\\[]*)\\.?(.*)");

  /** {@code key} is empty unless the option is a map. */
  private record Name(String option, String key) {}

  private final DatabricksDeltaComponent component;
  private final PropertyConfigurerGetter options;

  ComponentOptions(DatabricksDeltaComponent component) {
    this.component = component;
    this.options = (PropertyConfigurerGetter) component.getComponentPropertyConfigurer();
  }

  void setAll(ConfigurableEnvironment environment) {
    // The sources come in the order of their precedence.
    Set<Name> seen = new HashSet<>();
    for (PropertySource<?> source : environment.getPropertySources()) {
      String[] properties =
          source instanceof EnumerablePropertySource<?> listed
              ? listed.getPropertyNames()
              : new String[0];
      for (String property : properties) {
        Matcher ours = OURS.matcher(property);
        Name name = ours.matches() ? nameOf(ours.group(1), property.indexOf('.') < 0) : null;
        if (name != null && seen.add(identityOf(name)) && !name.option().equals("enabled")) {
          set(
              property,
              name,
              environment.resolvePlaceholders(Objects.toString(source.getProperty(property), "")));
        }
      }
    }
  }

  private Name nameOf(String text, boolean environmentVariable) {
    if (environmentVariable) {
      return nameOfVariable(text.toLowerCase(Locale.ROOT));
    }
    Matcher parts = OPTION_AND_KEY.matcher(text);
    return parts.matches()
        ? new Name(
            folded(parts.group(1)),
            parts.group(2).replaceAll("\\.?\\[([^]]*)]", ".$1").replaceFirst("^\\.", ""))
        : new Name(folded(text), "");
  }

  /** An underscore stands for a dash or a dot, so the longest start that is an option is taken. */
  private Name nameOfVariable(String text) {
    for (int end = text.length(); end > 0; end = text.lastIndexOf('_', end - 1)) {
      String option = folded(text.substring(0, end));
      if (options.getOptionType(option, true) != null) {
        String key = text.substring(Math.min(end + 1, text.length()));
        return new Name(
            option,
            holdsBeans(option)
                ? key.replaceFirst("_", ".").replace("_", "")
                : key.replace('_', '.'));
      }
    }
    return new Name(folded(text), "");
  }

  /** What two spellings of one property have in common. */
  private static Name identityOf(Name name) {
    return new Name(
        name.option(),
        holdsBeans(name.option()) ? folded(name.key()) : name.key().toLowerCase(Locale.ROOT));
  }

  private static boolean holdsBeans(String option) {
    return option.equals("connections") || option.equals("stagingprofiles");
  }

  private static String folded(String name) {
    return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
  }

  private void set(String property, Name name, String value) {
    Class<?> type = options.getOptionType(name.option(), true);
    if (type == null || (type == Map.class) == name.key().isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot use %s: there is no such option. Check the spelling.".formatted(property));
    }
    if (type == Map.class) {
      mapOf(name.option()).put(name.key(), value);
      return;
    }
    try {
      PropertyBindingSupport.build()
          .withCamelContext(component.getCamelContext())
          .withTarget(component)
          .withConfigurer(component.getComponentPropertyConfigurer())
          .withMandatory(true)
          .withIgnoreCase(true)
          .withProperty(name.option(), value)
          .bind();
    } catch (RuntimeException quotesTheValue) {
      throw new IllegalArgumentException(
          "Cannot use %s: its value must be of type %s, or name such a bean as #bean:name."
              .formatted(property, type.getSimpleName()));
    }
  }

  @SuppressWarnings(
      "unchecked") // Named connections and profiles take their options under longer keys.
  private Map<String, Object> mapOf(String option) {
    return (Map<String, Object>) options.getOptionValue(component, option, true);
  }
}
