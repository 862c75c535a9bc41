package io.github.cameldelta.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.table.EncodedValue;
import io.github.cameldelta.table.JsonTrees;
import io.github.cameldelta.table.Rejection;
import io.github.cameldelta.table.Scalars;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a refused record as JSON, whatever it holds: even values that no column would take. */
final class RecordJson {
  private static final JsonFactory JSON = new JsonFactory();

  private RecordJson() {}

  static String of(@Nullable Object value) {
    // Through bytes, where half a surrogate pair is escaped rather than lost.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      write(out, value);
    } catch (IOException e) {
      throw new DatabricksDeltaException(
          "Cannot write a rejected record as JSON: it contains itself, or is nested too deeply."
              + " Set errorEndpoint to receive it as it is.");
    }
    return bytes.toString(UTF_8);
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(out, field.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> elements) {
      out.writeStartArray();
      for (Object element : elements) {
        write(out, element);
      }
      out.writeEndArray();
    } else if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
      write(
          out,
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    } else if (value instanceof Optional<?> optional) {
      write(out, optional.orElse(null));
    } else if (value instanceof EncodedValue encoded) {
      write(out, decoded(encoded));
    } else if (value instanceof JsonNode node) {
      write(out, JsonValues.of(node));
    } else {
      writeOther(out, value);
    }
  }

  private static @Nullable Object decoded(EncodedValue value) {
    try {
      return value.valueFor(null);
    } catch (Rejection undecodable) {
      return ConnectType.rawOf(value);
    }
  }

  private static void writeOther(JsonGenerator out, @Nullable Object value) throws IOException {
    Object scalar;
    try {
      scalar = value instanceof String ? value : Scalars.normalize(value);
    } catch (Rejection notScalar) {
      Map<?, ?> fields = Fields.tryOf(value);
      write(out, fields != null ? fields : String.valueOf(value));
      return;
    }
    JsonTrees.writeScalar(out, scalar);
  }
}
