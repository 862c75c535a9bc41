package io.github.cameldelta.table;

import io.github.cameldelta.api.RecordErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of one exchange that their table has no column for, in order of appearance. */
final class NewFields {
  private static final String NEED_COLUMN_MAPPING = " ,;{}()=\n\t";

  private final TableSchema schema;
  private final Map<String, ColumnType> chosenTypes;
  private final ValueConverter converter;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<Integer, TypeInference> types = new HashMap<>();

  NewFields(TableSchema schema, Map<String, ColumnType> chosenTypes, ValueConverter converter) {
    this.chosenTypes = chosenTypes;
    this.schema = schema;
    this.converter = converter;
  }

  int size() {
    return names.size();
  }

  String name(int position) {
    return names.get(position);
  }

  /** The field's position, which it is given now if it is seen for the first time. */
  int positionOf(String name) {
    int known = indexOf(name);
    if (known >= 0) {
      return known;
    }
    positions.put(name, names.size());
    positions.put(Names.fold(name), names.size());
    names.add(name);
    return names.size() - 1;
  }

  /** The type that {@code columnType} or else the value's source gives the field, if any. */
  private @Nullable ColumnType declaredType(int position, @Nullable Object value) {
    ColumnType chosen = chosenTypes.isEmpty() ? null : chosenTypes.get(Names.fold(name(position)));
    return chosen == null && value instanceof EncodedValue encoded
        ? encoded.declaredType()
        : chosen;
  }

  /** The value in the form in which it waits for its column. */
  @Nullable Object hold(int position, @Nullable Object sent) {
    ColumnType declared = declaredType(position, sent);
    Object value = sent instanceof EncodedValue encoded ? encoded.valueFor(declared) : sent;
    boolean empty = value == null || value instanceof Absent || Scalars.isEmptyContainer(value);
    if ((!empty || declared != null) && !types.containsKey(position)) {
      checkName(name(position));
    }
    Object scalar = empty ? null : Scalars.normalize(value);
    if (scalar == null) {
      return value instanceof Absent ? value : null;
    }
    if (declared != null) {
      converter.convert(scalar, declared);
    } else {
      TypeInference.checkStorable(scalar, converter);
    }
    return scalar;
  }

  /** A held value as it was sent, with whatever type was declared for it. */
  @Nullable Object release(int position, @Nullable Object held) {
    TypeInference inference = types.get(position);
    ColumnType declared = inference == null ? null : inference.declaredType();
    return declared == null ? held : new DeclaredValue(held, declared);
  }

  private void checkName(String name) {
    String fault = Names.fault(name);
    if (fault == null
        && !schema.hasColumnMapping()
        && name.chars().anyMatch(c -> NEED_COLUMN_MAPPING.indexOf(c) >= 0)) {
      throw new Rejection(
          RecordErrorCode.INVALID_NAME,
          "a column of that name needs column mapping. Rename the field, or run ALTER TABLE with"
              + " SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
    }
    if (fault != null) {
      throw new Rejection(
          RecordErrorCode.INVALID_NAME,
          "no column can have that name, since " + fault + ". Rename the field");
    }
  }

  /** Lets a value of an accepted record count towards its column's type. */
  void observe(int position, @Nullable Object held, @Nullable Object sent) {
    ColumnType declared = declaredType(position, sent);
    if (declared != null || (held != null && !(held instanceof Absent))) {
      types
          .computeIfAbsent(position, unused -> new TypeInference(converter))
          .observe(held, declared);
    }
  }

  /** The field's position, or -1. */
  int indexOf(String name) {
    Integer position = positions.get(name);
    return position != null ? position : positions.getOrDefault(Names.fold(name), -1);
  }

  /** Forgets the fields that a rejected record brought. */
  void truncate(int size) {
    names.subList(size, names.size()).clear();
    positions.values().removeIf(position -> position >= size);
  }

  /** A column for each field that has had a value or a declared type. */
  List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (int position = 0; position < names.size(); position++) {
      TypeInference inference = types.get(position);
      if (inference != null) {
        columns.add(new Column(names.get(position), inference.type()));
      }
    }
    return columns;
  }
}
