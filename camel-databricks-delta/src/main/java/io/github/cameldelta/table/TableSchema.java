package io.github.cameldelta.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the warehouse says of a table. */
public final class TableSchema {

  /** A table that does not exist. It would be created with column mapping. */
  public static final TableSchema ABSENT = new TableSchema(List.of(), true);

  private final List<Column> columns;
  private final boolean columnMapping;
  private final Map<String, Integer> positions = new HashMap<>();

  public TableSchema(List<Column> columns, boolean columnMapping) {
    this.columns = List.copyOf(columns);
    this.columnMapping = columnMapping;
    for (int i = 0; i < columns.size(); i++) {
      // The exact spelling is listed too, since it spares most fields the folding.
      positions.put(columns.get(i).name(), i);
      positions.put(Names.fold(columns.get(i).name()), i);
    }
  }

  public boolean exists() {
    return !columns.isEmpty();
  }

  public List<Column> columns() {
    return columns;
  }

  /** Whether the table's columns can have any name. */
  public boolean hasColumnMapping() {
    return columnMapping;
  }

  /** The position of the column with this name in any case, or -1. */
  public int indexOf(String name) {
    Integer position = positions.get(name);
    return position != null ? position : positions.getOrDefault(Names.fold(name), -1);
  }

  /** Those of {@code wanted} that the table has no column for. */
  public List<Column> lacking(List<Column> wanted) {
    return wanted.stream().filter(column -> indexOf(column.name()) < 0).toList();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TableSchema schema
        && columns.equals(schema.columns)
        && columnMapping == schema.columnMapping;
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }
}
