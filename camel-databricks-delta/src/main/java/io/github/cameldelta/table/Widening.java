package io.github.cameldelta.table;

import io.github.cameldelta.table.ColumnType.Decimal;
import io.github.cameldelta.table.ColumnType.ListOf;
import io.github.cameldelta.table.ColumnType.MapOf;
import io.github.cameldelta.table.ColumnType.Simple;
import io.github.cameldelta.table.ColumnType.Struct;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which types hold every value of which others. */
public final class Widening {
  private static final Map<ColumnType, Integer> INTEGER_DIGITS =
      Map.of(Simple.TINYINT, 3, Simple.SMALLINT, 5, Simple.INT, 10, Simple.BIGINT, 19);

  private Widening() {}

  /** A struct is also widened by new fields. */
  public static boolean isLossless(ColumnType from, ColumnType to) {
    if (from instanceof Struct narrow && to instanceof Struct wide) {
      return narrow.fields().stream().allMatch(field -> isKept(field, wide.field(field.name())));
    } else if (from instanceof ListOf narrow && to instanceof ListOf wide) {
      return holds(narrow.element(), wide.element());
    } else if (from instanceof MapOf narrow && to instanceof MapOf wide) {
      return holds(narrow.key(), wide.key()) && holds(narrow.value(), wide.value());
    }
    Decimal narrow = asDecimal(from);
    Decimal wide = asDecimal(to);
    if (narrow != null && wide != null && (to instanceof Decimal || !(from instanceof Decimal))) {
      return wide.scale() >= narrow.scale()
          && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
    }
    if (to == Simple.DOUBLE) {
      return from == Simple.FLOAT || (INTEGER_DIGITS.containsKey(from) && from != Simple.BIGINT);
    }
    return from == Simple.DATE && to == Simple.TIMESTAMP_NTZ;
  }

  private static boolean isKept(Column field, @Nullable Column now) {
    return now != null && now.name().equals(field.name()) && holds(field.type(), now.type());
  }

  private static boolean holds(ColumnType from, ColumnType to) {
    return from.equals(to) || isLossless(from, to);
  }

  /** The narrowest type that Delta can widen this one to and that takes the value, or else this. */
  static ColumnType toHold(ColumnType type, Object scalar, ValueConverter converter) {
    if (converter.fits(scalar, type)) {
      return type;
    }
    boolean floating =
        scalar instanceof Double
            || scalar instanceof Float
            || (scalar instanceof JsonNumber number && !number.isInteger());
    ColumnType exact = decimalFor(type, scalar, converter);
    return Stream.of(
            Simple.SMALLINT,
            Simple.INT,
            Simple.BIGINT,
            floating ? Simple.DOUBLE : exact,
            exact,
            Simple.DOUBLE,
            Simple.TIMESTAMP_NTZ)
        .filter(wider -> isLossless(type, wider) && converter.fits(scalar, wider))
        .findFirst()
        .orElse(type);
  }

  /** No larger than needed, since a decimal gains places only while it has digits to spare. */
  private static ColumnType decimalFor(ColumnType type, Object scalar, ValueConverter converter) {
    Decimal narrow = asDecimal(type);
    if (narrow == null) {
      return type;
    }
    BigDecimal number;
    try {
      number =
          converter
              .numbers()
              .exact(scalar instanceof String text ? text.strip() : scalar)
              .stripTrailingZeros();
    } catch (Rejection | ArithmeticException notANumber) {
      return type;
    }
    // Delta asks for these many digits whatever the integers hold.
    int least =
        type instanceof Decimal
            ? narrow.precision() - narrow.scale()
            : type == Simple.BIGINT ? 20 : 10;
    int scale = Math.max(narrow.scale(), number.scale());
    long precision = Math.max(least, NumberConverter.wholeDigits(number)) + scale;
    return precision <= Decimal.MAX_PRECISION ? new Decimal((int) precision, scale) : type;
  }

  private static @Nullable Decimal asDecimal(ColumnType type) {
    Integer digits = INTEGER_DIGITS.get(type);
    return digits != null ? new Decimal(digits, 0) : type instanceof Decimal same ? same : null;
  }
}
