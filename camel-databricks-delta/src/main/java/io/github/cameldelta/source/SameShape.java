package io.github.cameldelta.source;

import io.github.cameldelta.table.JsonNumber;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object that is like the last one: the same keys in the same order, with simple values,
 * on one line. Most records of most files are. It judges nothing: whatever else it meets, valid or
 * not, is left to the scanner and Jackson.
 */
final class SameShape {
  private static final int MAX_LONG_DIGITS = 18;
  private static final int MAX_NUMBER_LENGTH = 100;

  /** In place of a value that this cannot read. */
  private static final Object OTHER = new Object();

  /** Looked up, since the processor cannot predict a branch between letters and digits. */
  private static final boolean[] PLAIN_ASCII = new boolean[128];

  static {
    for (char c = ' '; c < PLAIN_ASCII.length; c++) {
      PLAIN_ASCII[c] = c != '"' && c != '\\';
    }
  }

  private final FlatRecord.Keys keys;
  private final char[][] quotedKeys;
  private char[] chars = {};
  private int at;
  private int end;
  private int length;

  private SameShape(FlatRecord.Keys keys) {
    this.keys = keys;
    this.quotedKeys =
        Arrays.stream(keys.names)
            .map(name -> ('"' + name + '"').toCharArray())
            .toArray(char[][]::new);
  }

  /** For objects like this one; null if it is not that simple. */
  static @Nullable SameShape as(Map<?, ?> object) {
    boolean simple =
        !object.isEmpty()
            && object.values().stream()
                .noneMatch(value -> value instanceof Map || value instanceof List)
            && object.keySet().stream()
                .flatMapToInt(key -> String.valueOf(key).chars())
                .allMatch(c -> isPlain((char) c));
    return simple ? new SameShape(new FlatRecord.Keys(object.keySet())) : null;
  }

  private static boolean isPlain(char c) {
    return c < PLAIN_ASCII.length ? PLAIN_ASCII[c] : !Character.isSurrogate(c);
  }

  /** How many characters the object that was last read took. */
  int length() {
    return length;
  }

  /** The object that starts at {@code start}, or null. */
  @Nullable FlatRecord read(char[] text, int start, int limit) {
    chars = text;
    at = start;
    end = limit;
    @Nullable Object[] values = new Object[quotedKeys.length];
    for (int i = 0; i < values.length; i++) {
      if (!take(i == 0 ? '{' : ',') || !take(quotedKeys[i]) || !take(':')) {
        return null;
      }
      values[i] = value();
      if (values[i] == OTHER) {
        return null;
      }
    }
    if (!take('}')) {
      return null;
    }
    length = at - start;
    return new FlatRecord(keys, values);
  }

  /** The next character that is not a space, or 0 at the end. */
  private char peek() {
    while (at < end && chars[at] == ' ') {
      at++;
    }
    return at < end ? chars[at] : 0;
  }

  private boolean take(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private boolean take(char[] wanted) {
    boolean found =
        peek() != 0
            && end - at >= wanted.length
            && Arrays.equals(chars, at, at + wanted.length, wanted, 0, wanted.length);
    at += found ? wanted.length : 0;
    return found;
  }

  private @Nullable Object value() {
    return switch (peek()) {
      case '"' -> string();
      case 't' -> word("true", true);
      case 'f' -> word("false", false);
      case 'n' -> word("null", null);
      default -> number();
    };
  }

  private @Nullable Object word(String spelling, @Nullable Boolean value) {
    for (int i = 0; i < spelling.length(); i++, at++) {
      if (at == end || chars[at] != spelling.charAt(i)) {
        return OTHER;
      }
    }
    return value;
  }

  private Object string() {
    int first = at + 1;
    for (int i = first; i < end; i++) {
      if (!isPlain(chars[i])) {
        at = i + 1;
        return chars[i] == '"' ? new String(chars, first, i - first) : OTHER;
      }
    }
    return OTHER;
  }

  private Object number() {
    int first = at;
    boolean negative = at < end && chars[at] == '-';
    int firstDigit = negative ? ++at : at;
    at = endOfDigits(at);
    int digits = at - firstDigit;
    if (digits == 0 || digits > MAX_LONG_DIGITS || (digits > 1 && chars[firstDigit] == '0')) {
      return OTHER;
    }
    if (at == end || chars[at] != '.') {
      long whole = 0;
      for (int i = firstDigit; i < at; i++) {
        whole = whole * 10 + (chars[i] - '0');
      }
      return negative ? -whole : whole;
    }
    int point = at;
    at = endOfDigits(point + 1);
    return at == point + 1 || at - first > MAX_NUMBER_LENGTH
        ? OTHER
        : new JsonNumber(new String(chars, first, at - first));
  }

  private int endOfDigits(int from) {
    int i = from;
    while (i < end && chars[i] >= '0' && chars[i] <= '9') {
      i++;
    }
    return i;
  }
}
