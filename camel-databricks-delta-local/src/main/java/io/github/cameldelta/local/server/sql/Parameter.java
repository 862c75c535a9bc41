package io.github.cameldelta.local.server.sql;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of one {@code ?} marker, as the driver sends it: a type's name and a text. */
public record Parameter(int ordinal, String type, @Nullable String value) {
  private static final int MAX_PARAMETERS = 256;
  private static final Pattern TYPE = Pattern.compile("[A-Za-z_]+(\\(\\d+(, ?\\d+)?\\))?");
  private static final Pattern DIGITS = Pattern.compile("\\d{1,9}");

  /**
   * Puts a literal in the place of each marker. Spark's own binding is not used because Delta's
   * parser does not hand the values on.
   */
  public static String bind(String sql, List<Parameter> parameters) {
    if (parameters.isEmpty()) {
      return sql;
    }
    if (parameters.size() > MAX_PARAMETERS) {
      throw SqlError.invalidValue(
          "The statement has %s parameters, and the limit is %s. Split it."
              .formatted(parameters.size(), MAX_PARAMETERS));
    }
    Iterator<Parameter> values =
        parameters.stream().sorted(Comparator.comparingInt(Parameter::ordinal)).iterator();
    var bound = new StringBuilder();
    int copied = 0;
    for (Token token : Tokenizer.tokenize(sql)) {
      if (token.is("?") && values.hasNext()) {
        bound.append(sql, copied, token.start()).append(' ');
        bound.append(values.next().literal()).append(' ');
        copied = token.end();
      }
    }
    return bound.append(sql, copied, sql.length()).toString();
  }

  private String literal() {
    if (!TYPE.matcher(type).matches()) {
      throw SqlError.invalidValue(
          "Parameter %s has the type '%s', which is not a scalar type.".formatted(ordinal, type));
    }
    // Some clauses take a literal but no cast, so the common types are written plainly.
    return switch (type.toUpperCase(Locale.ROOT)) {
      case "NULL", "VOID" -> "NULL";
      case "STRING", "CHAR" -> value == null ? cast("STRING") : SqlText.literal(value);
      case "INT" -> isDigits() ? String.valueOf(value) : cast(type);
      case "LONG", "BIGINT" -> isDigits() ? value + "L" : cast(type);
      default -> cast(type);
    };
  }

  private boolean isDigits() {
    return value != null && DIGITS.matcher(value).matches();
  }

  private String cast(String target) {
    return "CAST(%s AS %s)".formatted(value == null ? "NULL" : SqlText.literal(value), target);
  }
}
