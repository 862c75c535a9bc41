package io.github.cameldelta.table;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A JSON number that is not a {@code long}, kept as written so that no digit is lost. */
public record JsonNumber(String text) {

  /** Whether it is written without a fraction or an exponent. */
  boolean isInteger() {
    return text.indexOf('.') < 0 && !hasExponent();
  }

  boolean hasExponent() {
    return text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
  }

  /** Its value if it has no exponent and few enough digits for a long; else null. */
  @Nullable BigDecimal asShortDecimal() {
    if (text.length() > 18) {
      return null;
    }
    boolean negative = text.startsWith("-");
    long unscaled = 0;
    int scale = 0;
    for (int i = negative ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.') {
        scale = text.length() - 1 - i;
      } else if (c >= '0' && c <= '9') {
        unscaled = unscaled * 10 + (c - '0');
      } else {
        return null;
      }
    }
    return BigDecimal.valueOf(negative ? -unscaled : unscaled, scale);
  }

  @Override
  public String toString() {
    return text;
  }
}
