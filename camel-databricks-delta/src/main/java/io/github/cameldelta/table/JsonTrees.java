package io.github.cameldelta.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.github.cameldelta.api.RecordErrorCode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON as maps, lists, String, Boolean, Long and {@link JsonNumber}, and writes trees. */
public final class JsonTrees {
  /** Its callers apply maxRecordBytes. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private JsonTrees() {}

  /**
   * The one value of a text.
   *
   * @throws Rejection if it is not JSON
   */
  public static @Nullable Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      return readOnly(parser);
    } catch (IOException notJson) {
      throw Rejection.invalidValue("its text is not JSON");
    }
  }

  /**
   * The value that is all that the parser has; null if it has none.
   *
   * @throws Rejection if an object has a key twice
   */
  public static @Nullable Object readOnly(JsonParser parser) throws IOException {
    Object value = parser.nextToken() == null ? null : read(parser);
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "expected the end of the value");
    }
    return value;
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

  /** What JSON has no form for is written as text that converts back to it. */
  static String write(@Nullable Object tree) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, tree);
    } catch (IOException pastJacksonsDepth) {
      throw new Rejection(
          RecordErrorCode.TOO_LARGE, "it is nested too deeply to be written as JSON");
    }
    return text.toString();
  }

  private static void write(JsonGenerator out, @Nullable Object tree) throws IOException {
    Object node = Trees.bare(tree);
    if (node instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(ValueConverter.toText(entry.getKey()));
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (node instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(out, element);
      }
      out.writeEndArray();
    } else {
      writeScalar(out, node);
    }
  }

  /** Writes a normalized value. */
  public static void writeScalar(JsonGenerator out, @Nullable Object scalar) throws IOException {
    if (scalar == null) {
      out.writeNull();
    } else if (scalar instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (Scalars.isNumber(scalar) && Scalars.isFinite(scalar)) {
      out.writeNumber(ValueConverter.toText(scalar));
    } else {
      out.writeString(ValueConverter.toText(scalar));
    }
  }
}
