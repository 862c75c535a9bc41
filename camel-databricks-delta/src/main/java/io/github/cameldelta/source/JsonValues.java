package io.github.cameldelta.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.table.JsonNumber;
import io.github.cameldelta.table.Names;
import io.github.cameldelta.table.Rejection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON as maps, lists, String, Boolean, Long and {@link JsonNumber}. */
final class JsonValues {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          // The scanner has already applied maxRecordBytes.
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private JsonValues() {}

  /**
   * The value that fills the first {@code length} characters of the window.
   *
   * @throws Rejection if an object has a key twice
   */
  static @Nullable Object parse(TextWindow text, int length) throws IOException {
    try (JsonParser parser = FACTORY.createParser(text.buffer(), text.bufferStart(), length)) {
      parser.nextToken();
      Object value = read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "expected the end of the value");
      }
      return value;
    }
  }

  static @Nullable Object of(JsonNode node) {
    try (JsonParser parser = node.traverse()) {
      return parser.nextToken() == null ? null : read(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> array(parser);
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? new JsonNumber(parser.getText())
              : (Object) parser.getLongValue();
      // Only a tree can hold NaN, bytes or a Java object.
      case VALUE_NUMBER_FLOAT ->
          parser.isNaN() ? (Object) parser.getDoubleValue() : new JsonNumber(parser.getText());
      case VALUE_EMBEDDED_OBJECT -> parser.getEmbeddedObject();
      default -> null;
    };
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      int size = fields.size();
      parser.nextToken();
      fields.put(name, read(parser));
      if (fields.size() == size) {
        throw new Rejection(
            RecordErrorCode.DUPLICATE_FIELD,
            "it has the key %s twice in one object. Keep one".formatted(Names.show(name)));
      }
    }
    return fields;
  }

  private static List<@Nullable Object> array(JsonParser parser) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(read(parser));
    }
    return elements;
  }
}
