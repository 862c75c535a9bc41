package io.github.cameldelta.table;

import io.github.cameldelta.api.NestedFields;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.table.ColumnType.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings a record's fields to one for each column: {@code ignoreColumns} and flattening. */
final class FieldLayout {
  private static final String JOINT = "_";

  private final TableSchema schema;
  private final RowRules rules;
  private final Nesting nesting;
  private final boolean flattens;

  /** For each beginning of a column's name up to a joint, folded, the columns that have it. */
  private final Map<String, List<String>> children = new HashMap<>();

  FieldLayout(ColumnRules context) {
    this.schema = context.schema();
    this.rules = context.options();
    this.nesting = context.converter().nesting();
    this.flattens = nesting.mode() == NestedFields.FLATTEN;
    for (Column column : flattens ? schema.columns() : List.<Column>of()) {
      String name = column.name();
      for (int end = name.indexOf(JOINT); end > 0; end = name.indexOf(JOINT, end + 1)) {
        children
            .computeIfAbsent(Names.fold(name.substring(0, end)), unused -> new ArrayList<>())
            .add(name);
      }
    }
  }

  Map<?, ?> arrange(Map<?, ?> fields) {
    if (!flattens && rules.ignoredColumns().isEmpty()) {
      return fields;
    }
    Map<String, @Nullable Object> flat = new LinkedHashMap<>();
    List<String> nulled = new ArrayList<>();
    fields.forEach((name, value) -> put(RowMapper.nameOf(name), value, flat, nulled));
    if (!nulled.isEmpty()) {
      Set<String> present =
          flat.keySet().stream().map(Names::fold).collect(Collectors.toCollection(HashSet::new));
      nulled.stream()
          .filter(name -> !rules.ignores(name) && present.add(Names.fold(name)))
          .forEach(name -> flat.put(name, null));
    }
    return flat;
  }

  private void put(
      String name,
      @Nullable Object value,
      Map<String, @Nullable Object> flat,
      List<String> nulled) {
    if (rules.ignores(name)) {
      return;
    }
    if (flattens
        && (value == null || !Scalars.isNormal(value))
        && !hasNestedColumn(name)
        && spread(name, value, flat, nulled)) {
      return;
    }
    if (flat.containsKey(name)) {
      throw new Rejection(
          RecordErrorCode.DUPLICATE_FIELD,
          "two of its fields would both be %s. Rename one of them".formatted(Names.show(name)));
    }
    flat.put(name, value);
  }

  /** Returns whether the value stood for other columns than one of its own name. */
  private boolean spread(
      String name,
      @Nullable Object value,
      Map<String, @Nullable Object> flat,
      List<String> nulled) {
    ColumnType declared = EncodedValue.typeOf(value);
    if (declared != null && !(declared instanceof Struct)) {
      return false;
    }
    Object node;
    try {
      Object plain = EncodedValue.valueOf(value, null);
      node = Trees.bare(Trees.of(plain instanceof Absent ? "" : plain, nesting));
    } catch (Rejection unreadable) {
      // It fails again as one field, with that field's name in the message.
      return false;
    }
    if (node == null && declared instanceof Struct struct) {
      struct
          .fields()
          .forEach(
              field ->
                  put(
                      name + JOINT + field.name(),
                      new DeclaredValue(null, field.type()),
                      flat,
                      nulled));
      return true;
    } else if (node instanceof Map<?, ?> fields && !fields.isEmpty()) {
      fields.forEach(
          (key, part) -> put(name + JOINT + ValueConverter.toText(key), part, flat, nulled));
      return true;
    } else if (schema.indexOf(name) >= 0 || (node != null && !(node instanceof Map))) {
      return false;
    }
    List<String> columns = children.getOrDefault(Names.fold(name), List.of());
    if (node == null) {
      nulled.addAll(columns);
    }
    return node != null || !columns.isEmpty();
  }

  private boolean hasNestedColumn(String name) {
    int position = schema.indexOf(name);
    ColumnType type =
        position >= 0
            ? schema.columns().get(position).type()
            : rules.newTypes().chosen().get(Names.fold(name));
    return type != null && type.isNested();
  }
}
