package io.github.cameldelta.table;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads the commonest spelling of an instant, far faster than a formatter does. */
final class UtcText {
  private static final String SHAPE = "0000-00-00T00:00:00";
  private static final int FRACTION_DIGITS = 9;

  private UtcText() {}

  /** For text such as {@code 2024-03-01T12:30:00.5Z}. Null for any other, be it valid or not. */
  static @Nullable Instant parse(String text) {
    int end = text.length() - 1;
    int digits = Math.max(0, end - SHAPE.length() - 1);
    if (end < SHAPE.length()
        || text.charAt(end) != 'Z'
        || digits > FRACTION_DIGITS
        || end == SHAPE.length() + 1) {
      return null;
    }
    for (int i = 0; i < end; i++) {
      char wanted = i < SHAPE.length() ? SHAPE.charAt(i) : i == SHAPE.length() ? '.' : '0';
      char found = text.charAt(i);
      if (wanted == '0' ? found < '0' || found > '9' : found != wanted) {
        return null;
      }
    }
    int nanos = number(text, end - digits, end);
    for (int i = digits; i < FRACTION_DIGITS; i++) {
      nanos *= 10;
    }
    try {
      return LocalDateTime.of(
              number(text, 0, 4),
              number(text, 5, 7),
              number(text, 8, 10),
              number(text, 11, 13),
              number(text, 14, 16),
              number(text, 17, 19),
              nanos)
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException impossible) {
      return null;
    }
  }

  private static int number(String text, int from, int to) {
    int number = 0;
    for (int i = from; i < to; i++) {
      number = number * 10 + text.charAt(i) - '0';
    }
    return number;
  }
}
