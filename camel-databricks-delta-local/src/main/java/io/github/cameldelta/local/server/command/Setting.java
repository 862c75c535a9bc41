package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.sql.SqlError;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** The settings that a session may change. A SQL warehouse refuses Spark's own. */
enum Setting {
  ANSI_MODE("true", "spark.sql.ansi.enabled", "true or false", matching("true|false")),
  TIMEZONE("UTC", "spark.sql.session.timeZone", "a zone such as Asia/Tokyo", Setting::isZone),
  LEGACY_TIME_PARSER_POLICY(
      "EXCEPTION",
      "spark.sql.legacy.timeParserPolicy",
      "EXCEPTION, LEGACY or CORRECTED",
      matching("EXCEPTION|LEGACY|CORRECTED")),
  MAX_FILE_PARTITION_BYTES(
      "128m", "spark.sql.files.maxPartitionBytes", "a size such as 64m", matching("\\d+[kmg]?b?")),
  STATEMENT_TIMEOUT("172800", null, "a number of seconds", matching("\\d{1,6}")),
  /** Permits a cached result. There is no cache, which satisfies both values. */
  USE_CACHED_RESULT("true", null, "true or false", matching("true|false")),
  /** Shown in the statement log. */
  QUERY_TAGS("", null, "any text", value -> true);

  final String initial;
  final @Nullable String sparkKey;
  private final String expected;

  @SuppressWarnings("ImmutableEnumChecker") // Each one is a lambda with no state.
  private final Predicate<String> valid;

  Setting(String initial, @Nullable String sparkKey, String expected, Predicate<String> valid) {
    this.initial = initial;
    this.sparkKey = sparkKey;
    this.expected = expected;
    this.valid = valid;
  }

  static Setting named(String name) {
    return Stream.of(values())
        .filter(setting -> setting.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                new SqlError(
                    "CONFIG_NOT_AVAILABLE",
                    "42K0I",
                    "Configuration %s is not available. The settings are %s."
                        .formatted(name, List.of(values()))));
  }

  void check(String value) {
    if (!valid.test(value)) {
      throw new SqlError(
          "INVALID_CONF_VALUE",
          "22022",
          "Cannot set %s to '%s': expected %s.".formatted(this, value, expected));
    }
  }

  private static Predicate<String> matching(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asMatchPredicate();
  }

  private static boolean isZone(String value) {
    try {
      return DateTimeUtils.getZoneId(value) != null;
    } catch (DateTimeException e) {
      return false;
    }
  }
}
