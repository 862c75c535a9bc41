package io.github.cameldelta.table;

import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * For each type, the conversion of the class that it is nearly always sent as. Choosing one for
 * each column spares each value the general converter's search for what it is.
 */
final class Shortcuts {
  /** Gives what {@link ValueConverter#convert} would, or null to leave the value to that. */
  interface Shortcut {
    @Nullable Object convert(@Nullable Object value);
  }

  static final Shortcut NONE = value -> null;

  private Shortcuts() {}

  static Shortcut of(ColumnType type, TextEdits edits) {
    if (type instanceof ColumnType.Decimal decimal) {
      return value ->
          value instanceof BigDecimal number
                  && number.scale() == decimal.scale()
                  && number.precision() <= decimal.precision()
              ? number
              : null;
    }
    if (!(type instanceof ColumnType.Simple simple)) {
      return NONE;
    }
    return switch (simple) {
      case STRING -> edits.equals(TextEdits.NONE) ? Shortcuts::text : NONE;
      case BIGINT -> value -> value instanceof Long ? value : null;
      case INT -> Shortcuts::integer;
      case DOUBLE -> value -> value instanceof Double ? value : null;
      case BOOLEAN -> value -> value instanceof Boolean ? value : null;
      case TIMESTAMP ->
          value ->
              value instanceof Instant instant && TimeConverter.fitsAsItIs(instant) ? value : null;
      default -> NONE;
    };
  }

  private static @Nullable Object text(@Nullable Object value) {
    return value instanceof String text && Scalars.isWellFormed(text) ? text : null;
  }

  private static @Nullable Object integer(@Nullable Object value) {
    if (value instanceof Integer number) {
      return number.longValue();
    }
    return value instanceof Long number && number.intValue() == number.longValue() ? number : null;
  }
}
