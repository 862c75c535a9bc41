package io.github.cameldelta.source;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.table.Names;
import io.github.cameldelta.table.Rejection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the properties of beans and Java records. Jackson finds them, so its annotations rename and
 * hide them, but the values keep their Java types.
 */
final class Beans {
  private static final ObjectMapper JACKSON = new ObjectMapper();

  private static final ClassValue<Map<String, AnnotatedMember>> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected Map<String, AnnotatedMember> computeValue(Class<?> type) {
          return propertiesOf(type);
        }
      };

  private Beans() {}

  /** The object's fields, or null if it is not a bean. */
  static @Nullable Map<String, @Nullable Object> fieldsOf(Object bean) {
    Map<String, AnnotatedMember> properties = PROPERTIES.get(bean.getClass());
    if (properties.isEmpty()) {
      return null;
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    properties.forEach((name, accessor) -> fields.put(name, read(bean, name, accessor)));
    return fields;
  }

  private static @Nullable Object read(Object bean, String name, AnnotatedMember accessor) {
    try {
      return accessor.getValue(bean);
    } catch (IllegalArgumentException getterFailed) {
      throw new Rejection(
          RecordErrorCode.INVALID_VALUE,
          "the getter for field %s threw an exception".formatted(Names.show(name)));
    }
  }

  private static Map<String, AnnotatedMember> propertiesOf(Class<?> type) {
    Map<String, AnnotatedMember> properties = new LinkedHashMap<>();
    // A date or a UUID has getters too.
    if (type.getName().startsWith("java.") || type.isArray() || Enum.class.isAssignableFrom(type)) {
      return properties;
    }
    BeanDescription bean = JACKSON.getSerializationConfig().introspect(JACKSON.constructType(type));
    JsonIgnoreProperties.Value ignorals =
        JACKSON.getSerializationConfig().getDefaultPropertyIgnorals(type, bean.getClassInfo());
    Set<String> ignored = ignorals == null ? Set.of() : ignorals.findIgnoredForSerialization();
    for (BeanPropertyDefinition property : bean.findProperties()) {
      AnnotatedMember accessor = property.getAccessor();
      if (accessor != null && !ignored.contains(property.getName())) {
        accessor.fixAccess(true);
        properties.put(property.getName(), accessor);
      }
    }
    return properties;
  }
}
