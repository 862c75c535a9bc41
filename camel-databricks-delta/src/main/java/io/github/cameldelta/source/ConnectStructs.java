package io.github.cameldelta.source;

import io.github.cameldelta.table.ColumnType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads Kafka Connect structs. The only class that needs Kafka's API. */
final class ConnectStructs {

  private ConnectStructs() {}

  static Map<String, @Nullable Object> fieldsOf(Object value) {
    Struct struct = (Struct) value;
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Field field : struct.schema().fields()) {
      // A plain get would turn a null into the column's default.
      fields.put(field.name(), typed(struct.getWithoutDefault(field.name()), field.schema()));
    }
    return fields;
  }

  private static @Nullable Object typed(@Nullable Object raw, Schema schema) {
    if (schema.type() == Schema.Type.ARRAY || schema.type() == Schema.Type.MAP) {
      return new ConnectType.Container(
          columnType(schema), raw, contents -> typedContents(contents, schema));
    }
    Object content = raw instanceof Struct ? fieldsOf(raw) : raw;
    ConnectType type = typeOf(schema);
    return type.isRecord() ? content : type.valueOf(content);
  }

  private static Object typedContents(Object contents, Schema schema) {
    if (contents instanceof List<?> elements) {
      return elements.stream().map(element -> typed(element, schema.valueSchema())).toList();
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    ((Map<?, ?>) contents)
        .forEach(
            (key, value) ->
                entries.put(
                    PlainValues.of(typed(key, schema.keySchema())),
                    typed(value, schema.valueSchema())));
    return entries;
  }

  /** Leaves a struct's type to its fields' values, each of which declares its own. */
  private static @Nullable ColumnType columnType(Schema schema) {
    return switch (schema.type()) {
      case ARRAY -> SchemaTypes.listOf(columnType(schema.valueSchema()));
      case MAP ->
          SchemaTypes.mapOf(columnType(schema.keySchema()), columnType(schema.valueSchema()));
      default -> typeOf(schema).columnType();
    };
  }

  private static ConnectType typeOf(Schema schema) {
    return new ConnectType(
        schema.type().getName(),
        schema.name() == null ? "" : schema.name(),
        schema.parameters() == null ? Map.of() : schema.parameters());
  }
}
