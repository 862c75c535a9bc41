package io.github.cameldelta.table;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Reads the commonest spelling of an instant, far faster than a formatter does. */
final class UtcText {
  /** Where the seconds end, and a fraction may start. */
  private static final int POINT = "0000-00-00T00:00:00".length();

  private static final int FRACTION_DIGITS = 9;
  private static final int SECONDS_PER_DAY = 86_400;

  private UtcText() {}

  /** For text such as {@code 2024-03-01T12:30:00.5Z}. Null for any other, be it valid or not. */
  static @Nullable Instant parse(String text) {
    int end = text.length() - 1;
    if (end < POINT || text.charAt(end) != 'Z' || !hasSeparators(text)) {
      return null;
    }
    int year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
    int month = twoDigits(text, 5);
    int day = twoDigits(text, 8);
    int hour = twoDigits(text, 11);
    int minute = twoDigits(text, 14);
    int second = twoDigits(text, 17);
    int nanos = end == POINT ? 0 : nanos(text, end);
    if (year > 9999
        || month < 1
        || month > 12
        || hour > 23
        || minute > 59
        || second > 59
        || nanos < 0
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return null;
    }
    return Instant.ofEpochSecond(
        LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY
            + (hour * 3600 + minute * 60 + second),
        nanos);
  }

  private static boolean hasSeparators(String text) {
    return text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && text.charAt(10) == 'T'
        && text.charAt(13) == ':'
        && text.charAt(16) == ':';
  }

  /** If they are not digits, a number that is too large for any field. */
  private static int twoDigits(String text, int at) {
    char tens = text.charAt(at);
    char ones = text.charAt(at + 1);
    return isDigit(tens) && isDigit(ones) ? (tens - '0') * 10 + (ones - '0') : 10_000;
  }

  /** Negative if what follows the seconds is no fraction. */
  private static int nanos(String text, int end) {
    int digits = end - POINT - 1;
    if (text.charAt(POINT) != '.' || digits < 1 || digits > FRACTION_DIGITS) {
      return -1;
    }
    int nanos = 0;
    for (int i = POINT + 1; i <= POINT + FRACTION_DIGITS; i++) {
      char digit = i < end ? text.charAt(i) : '0';
      if (!isDigit(digit)) {
        return -1;
      }
      nanos = nanos * 10 + (digit - '0');
    }
    return nanos;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
