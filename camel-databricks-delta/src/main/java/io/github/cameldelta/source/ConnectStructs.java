package io.github.cameldelta.source;

import java.util.LinkedHashMap;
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
      Object raw = struct.getWithoutDefault(field.name());
      Object content = raw instanceof Struct ? fieldsOf(raw) : raw;
      ConnectType type = typeOf(field.schema());
      fields.put(field.name(), type.isRecord() ? content : type.valueOf(content));
    }
    return fields;
  }

  private static ConnectType typeOf(Schema schema) {
    return new ConnectType(
        schema.type().getName(),
        schema.name() == null ? "" : schema.name(),
        schema.parameters() == null ? Map.of() : schema.parameters());
  }
}
