package io.github.cameldelta.source;

import io.github.cameldelta.table.Absent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code columnMap} options: for each column, the field that feeds it. */
public record ColumnMap(Map<String, FieldPath> sources) {

  /** The row with its mapped fields under their columns' names. */
  Map<?, ?> apply(Map<?, ?> root, Map<?, ?> row) {
    if (sources.isEmpty()) {
      return row;
    }
    Map<Object, @Nullable Object> mapped = new LinkedHashMap<>(row);
    // All are taken out before any is put in, so that two fields can trade names.
    sources.values().forEach(source -> source.removeFrom(mapped, root, row));
    sources.forEach(
        (column, source) -> {
          Object value = source.in(root, row);
          mapped.remove(Fields.keyFor(mapped, column));
          if (value != Absent.FIELD) {
            mapped.put(column, value);
          }
        });
    return mapped;
  }

  /** The columns that these fields of the row go to. */
  List<String> renamed(Collection<?> fields) {
    return ChangeHeaders.namesOf(fields).stream().map(this::columnFor).toList();
  }

  private String columnFor(String field) {
    for (Map.Entry<String, FieldPath> source : sources.entrySet()) {
      if (source.getValue().toString().equalsIgnoreCase(field)) {
        return source.getKey();
      }
    }
    return field;
  }
}
