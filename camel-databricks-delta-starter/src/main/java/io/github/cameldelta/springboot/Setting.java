package io.github.cameldelta.springboot;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of Spring's properties, as an option of the component.
 *
 * @param option in lower case, without dashes
 * @param key empty unless the option is a map
 */
record Setting(String property, String option, String key, String value) {
  private static final Pattern OURS =
      Pattern.compile("(?is)camel[._]component[._]databricks[-_]?delta[._](.+)");

  /** Null unless the property is the component's. */
  static @Nullable Setting of(String property, Supplier<String> value, Predicate<String> isOption) {
    Matcher ours = OURS.matcher(property);
    if (!ours.matches()) {
      return null;
    }
    String text = ours.group(1);
    String path =
        isVariable(property)
            ? dotted(text.toLowerCase(Locale.ROOT), isOption)
            : text.replaceAll("\\.?\\[([^]]*)]", ".$1");
    String[] parts = path.split("\\.", 2);
    return new Setting(property, folded(parts[0]), parts.length == 1 ? "" : parts[1], value.get());
  }

  private static boolean isVariable(String property) {
    return property.indexOf('.') < 0;
  }

  /**
   * An underscore stands for a dash or a dot, so the longest start or end that is an option is
   * taken.
   */
  private static String dotted(String variable, Predicate<String> isOption) {
    int end = variable.length();
    while (end > 0 && !isOption.test(folded(variable.substring(0, end)))) {
      end = variable.lastIndexOf('_', end - 1);
    }
    if (end <= 0 || end == variable.length()) {
      return variable;
    }
    String option = folded(variable.substring(0, end));
    String key = variable.substring(end + 1);
    for (int start = key.indexOf('_');
        start > 0 && hasOwners(option);
        start = key.indexOf('_', start + 1)) {
      if (isOption.test(folded(key.substring(start + 1)))) {
        return option + "." + key.substring(0, start) + "." + folded(key.substring(start + 1));
      }
    }
    return option + "." + key.replace('_', '.');
  }

  /** Whether its keys name a connection, a profile or a table, and then an option of that. */
  private static boolean hasOwners(String option) {
    return option.matches("connections|stagingprofiles|tables");
  }

  private static String folded(String name) {
    return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
  }

  /** What all spellings of one property have in common. */
  String identity() {
    return option
        + "."
        + (hasOwners(option) ? folded(key).replace(".", "") : key.toLowerCase(Locale.ROOT));
  }

  /**
   * A variable cannot spell capitals or dashes, so it takes those of any property for the same
   * thing.
   */
  Setting spelledAs(List<Setting> all) {
    if (!isVariable(property)) {
      return this;
    }
    List<Setting> spelled =
        all.stream()
            .filter(other -> other.option.equals(option) && !isVariable(other.property))
            .toList();
    for (Setting other : spelled) {
      if (other.identity().equals(identity())) {
        return new Setting(property, option, other.key, value);
      }
    }
    for (Setting other : spelled) {
      if (hasOwners(option) && folded(other.owner()).equals(folded(owner()))) {
        return new Setting(
            property, option, other.owner() + key.substring(owner().length()), value);
      }
    }
    return this;
  }

  private String owner() {
    return key.split("\\.", 2)[0];
  }

  /** Spring would take the colon in {@code ${date:now}} for that of a default value. */
  boolean isExpression() {
    return folded(option + "." + key)
        .matches("(tables\\..*\\.)?(columnexpression|tableexpression|precondition)(\\..*)?");
  }
}
