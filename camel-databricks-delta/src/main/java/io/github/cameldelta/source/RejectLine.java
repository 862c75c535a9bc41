package io.github.cameldelta.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.table.EncodedValue;
import io.github.cameldelta.table.JsonTrees;
import io.github.cameldelta.table.Rejection;
import io.github.cameldelta.table.Scalars;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A line of the rejects file: a refused record, wrapped with its table and its error. Sent in again
 * as JSON, it is read as the record.
 */
public final class RejectLine {
  private static final String MARKER = "databricksDeltaReject";
  private static final long VERSION = 1;
  private static final JsonFactory JSON = new JsonFactory();

  private RejectLine() {}

  /** The headers that a line keeps, by the names that it keeps them under. */
  private static final Map<String, String> HEADERS = new LinkedHashMap<>();

  static {
    HEADERS.put("table", DatabricksDeltaConstants.TABLE);
    HEADERS.put("operation", DatabricksDeltaConstants.OPERATION);
    HEADERS.put("keyColumns", DatabricksDeltaConstants.KEY_COLUMNS);
    HEADERS.put("before", DatabricksDeltaConstants.BEFORE);
    HEADERS.put("errorCode", DatabricksDeltaConstants.ERROR_CODE);
    HEADERS.put("errorMessage", DatabricksDeltaConstants.ERROR_MESSAGE);
  }

  /** One line of JSON, without its line break. Text is a record that could not be parsed. */
  public static String format(@Nullable Object record, Map<String, Object> headers, String seal) {
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put(MARKER, VERSION);
    line.put("seal", seal);
    line.put("time", Instant.now());
    HEADERS.forEach((field, header) -> line.compute(field, (name, none) -> headers.get(header)));
    line.put("record", record instanceof byte[] text ? new String(text, UTF_8) : record);
    return toJson(line);
  }

  /**
   * Anyone who can send JSON can write such a line, and must not thereby choose a table or truncate
   * one. So a line without the seal is only its record.
   */
  static Map<String, Object> headersOf(Map<?, ?> line, String seal) {
    if (!seal.equals(line.get("seal"))) {
      if (line.containsKey("before")
          || !Objects.toString(line.get("operation"), "insert").matches("insert|upsert")) {
        throw new Rejection(
            RecordErrorCode.UNKNOWN_OPERATION,
            "it is from another spool's rejects file, so its operation is not trusted. Send it"
                + " to an endpoint with that spoolDirectory");
      }
      return Map.of();
    }
    Map<String, Object> headers = new LinkedHashMap<>();
    HEADERS.forEach((field, header) -> headers.compute(header, (name, none) -> line.get(field)));
    return headers;
  }

  static boolean isOne(Map<?, ?> fields) {
    return fields.containsKey(MARKER);
  }

  /** The record's fields, or its text if it could not be parsed. */
  static @Nullable Object recordOf(Map<?, ?> line) {
    if (!Long.valueOf(VERSION).equals(line.get(MARKER))) {
      throw new UnreadableBody(
          new Rejection(
              RecordErrorCode.NOT_A_RECORD,
              "it is a rejects file of a later format. Send it in with the release that wrote it"));
    }
    return line.get("record");
  }

  static String toJson(@Nullable Object value) {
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
