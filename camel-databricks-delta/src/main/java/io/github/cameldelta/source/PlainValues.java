package io.github.cameldelta.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.table.Absent;
import io.github.cameldelta.table.EncodedValue;
import io.github.cameldelta.table.Rejection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record's values without the types that came with them, as options and expressions see them. */
final class PlainValues {
  private static final int MAX_COPY_DEPTH = 200;

  private PlainValues() {}

  static @Nullable Object of(@Nullable Object value) {
    return EncodedValue.valueOf(value, null);
  }

  /** The fields with plain values at every depth, and without those that have none. */
  static Map<?, ?> copyOf(Map<?, ?> fields) {
    return copyOf(fields, 0);
  }

  private static @Nullable Object partOf(@Nullable Object value, int depth) {
    if (depth > MAX_COPY_DEPTH) {
      throw new Rejection(
          RecordErrorCode.TOO_LARGE,
          "it contains itself, or is nested too deeply for an expression");
    } else if (value instanceof List<?> elements) {
      return elements.stream().map(element -> partOf(of(element), depth + 1)).toList();
    }
    return value instanceof Map<?, ?> nested ? copyOf(nested, depth + 1) : value;
  }

  private static Map<?, ?> copyOf(Map<?, ?> fields, int depth) {
    Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> {
          Object value = of(field);
          if (!(value instanceof Absent)) {
            copy.put(name, partOf(value, depth));
          }
        });
    return copy;
  }

  /** A plain value as text. Kafka's headers arrive as bytes. */
  static @Nullable String text(@Nullable Object value) {
    Object plain = of(value);
    if (plain instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return plain == null ? null : plain.toString();
  }
}
