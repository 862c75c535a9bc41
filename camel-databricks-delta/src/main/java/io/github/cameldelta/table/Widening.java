package io.github.cameldelta.table;

import io.github.cameldelta.table.ColumnType.Decimal;
import io.github.cameldelta.table.ColumnType.Simple;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which types hold every value of which others. */
public final class Widening {
  private static final Map<ColumnType, Integer> INTEGER_DIGITS =
      Map.of(Simple.TINYINT, 3, Simple.SMALLINT, 5, Simple.INT, 10, Simple.BIGINT, 19);

  private Widening() {}

  public static boolean isLossless(ColumnType from, ColumnType to) {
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

  private static @Nullable Decimal asDecimal(ColumnType type) {
    Integer digits = INTEGER_DIGITS.get(type);
    return digits != null ? new Decimal(digits, 0) : type instanceof Decimal same ? same : null;
  }
}
