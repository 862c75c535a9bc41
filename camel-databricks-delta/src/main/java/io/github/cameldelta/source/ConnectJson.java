package io.github.cameldelta.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what Kafka Connect's JSON converter writes: a payload, with or without its schema. */
final class ConnectJson {

  private ConnectJson() {}

  /** The payload, whose values carry any types that were declared; null for a null payload. */
  static @Nullable Map<?, ?> payloadOf(Map<?, ?> json) {
    boolean wrapped =
        json.containsKey("payload") && json.size() == (json.containsKey("schema") ? 2 : 1);
    Object payload = json.get("payload");
    if (!wrapped || (payload != null && !(payload instanceof Map))) {
      return json;
    }
    return (Map<?, ?>)
        (json.get("schema") instanceof Map<?, ?> schema ? typed(payload, schema) : payload);
  }

  private static @Nullable Object typed(@Nullable Object value, Map<?, ?> schema) {
    ConnectType type =
        new ConnectType(
            Objects.toString(schema.get("type"), "struct"),
            Objects.toString(schema.get("name"), ""),
            schema.get("parameters") instanceof Map<?, ?> parameters ? parameters : Map.of());
    if (!type.isRecord()) {
      return type.valueOf(value);
    }
    if (!(value instanceof Map<?, ?> fields && schema.get("fields") instanceof List<?> declared)) {
      return value;
    }
    Map<Object, @Nullable Object> typed = new LinkedHashMap<>(fields);
    for (Object entry : declared) {
      if (entry instanceof Map<?, ?> field && fields.containsKey(field.get("field"))) {
        typed.put(field.get("field"), typed(fields.get(field.get("field")), field));
      }
    }
    return typed;
  }
}
