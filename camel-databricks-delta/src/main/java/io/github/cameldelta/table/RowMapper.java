package io.github.cameldelta.table;

import io.github.cameldelta.api.RecordErrorCode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the records of one exchange into rows of one table, and works out the drift they bring.
 *
 * <p>A row has a cell for each column, converted to its type, and after those a cell for each new
 * field, as it came. A row may end early; the cells that it lacks are {@link Absent}.
 */
public final class RowMapper {

  /** Which columns a record is meant to have fields for. */
  public enum Coverage {
    WHOLE_ROW,
    SOME_COLUMNS
  }

  private final TableSchema schema;
  private final List<Column> columns;
  private final RowRules rules;
  private final ValueConverter converter;
  private final RowKey key;
  private final NewFields newFields;

  public RowMapper(TableSchema schema, RowRules rules, ValueConverter converter, RowKey key) {
    this.key = key;
    this.schema = schema;
    this.columns = schema.columns();
    this.rules = rules;
    this.converter = converter;
    this.newFields = new NewFields(schema, rules.columnTypes(), converter);
  }

  public TableSchema schema() {
    return schema;
  }

  /** The columns that the table must gain before it can hold the rows made so far. */
  public List<Column> newColumns() {
    return newFields.columns();
  }

  /**
   * The record as a row.
   *
   * @throws Rejection if the table cannot take it, in which case it leaves no trace here
   */
  public @Nullable Object[] map(Map<?, ?> fields, Coverage coverage) {
    rules.checkTable(schema.exists());
    int knownBefore = newFields.size();
    @Nullable Object[] cells;
    try {
      cells = place(fields);
      checkKey(cells);
      checkColumns(cells, coverage);
    } catch (Rejection rejection) {
      newFields.truncate(knownBefore);
      throw rejection;
    }
    if (cells.length > columns.size()) {
      fields.forEach((name, sent) -> observe(nameOf(name), sent, cells));
    }
    return cells;
  }

  private void observe(String name, @Nullable Object sent, @Nullable Object[] cells) {
    int position = newFields.indexOf(name);
    if (position >= 0) {
      newFields.observe(position, cells[columns.size() + position], sent);
    }
  }

  /** A before-image's value for a key column, converted if the table has that column yet. */
  public @Nullable Object keyPart(String column, @Nullable Object sent) {
    int position = schema.indexOf(column);
    if (position >= 0) {
      return cellFor(position, column, sent);
    }
    return sent instanceof Absent ? sent : Scalars.normalize(sent);
  }

  /** The record that a row made here stands for, so that it can be mapped to another schema. */
  public Map<String, @Nullable Object> fieldsOf(@Nullable Object[] cells) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] != Absent.FIELD) {
        fields.put(
            nameAt(i),
            i < columns.size() ? cells[i] : newFields.release(i - columns.size(), cells[i]));
      }
    }
    return fields;
  }

  private @Nullable Object[] place(Map<?, ?> fields) {
    @Nullable Object[] cells = new Object[columns.size() + newFields.size()];
    Arrays.fill(cells, Absent.FIELD);
    long bytes = 0;
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      String name = nameOf(field.getKey());
      int position = positionOf(name);
      if (position == cells.length) {
        cells = Arrays.copyOf(cells, position + 1);
      } else if (cells[position] != Absent.FIELD) {
        throw new Rejection(
            RecordErrorCode.DUPLICATE_FIELD,
            "two of its fields match the column %s, since case is ignored. Rename one of them"
                .formatted(Names.show(nameAt(position))));
      }
      cells[position] = cellFor(position, name, field.getValue());
      bytes += Scalars.sizeOf(cells[position]);
    }
    if (bytes > rules.maxRecordBytes()) {
      throw new Rejection(
          RecordErrorCode.TOO_LARGE,
          "it is larger than %d bytes. Raise maxRecordBytes".formatted(rules.maxRecordBytes()));
    }
    return cells;
  }

  private static String nameOf(@Nullable Object key) {
    if (key == null) {
      throw new Rejection(RecordErrorCode.INVALID_NAME, "one of its fields has null for a name");
    }
    return key.toString();
  }

  private int positionOf(String name) {
    int position = schema.indexOf(name);
    if (position >= 0) {
      return position;
    }
    if (rules.drift() == Drift.NONE) {
      throw new Rejection(
          RecordErrorCode.UNKNOWN_FIELD,
          "the table has no column for field %s. Add the column, or set dataDrift=true"
              .formatted(Names.show(name)));
    }
    position = columns.size() + newFields.positionOf(name);
    if (position >= rules.maxColumns()) {
      throw new Rejection(
          RecordErrorCode.TOO_LARGE,
          "field %s would give the table more than %d columns. Raise maxColumns"
              .formatted(Names.show(name), rules.maxColumns()));
    }
    return position;
  }

  private @Nullable Object cellFor(int position, String name, @Nullable Object value) {
    boolean known = position < columns.size();
    try {
      return known
          ? convert(value, columns.get(position).type())
          : newFields.hold(position - columns.size(), value);
    } catch (Rejection rejection) {
      String problem =
          known
              ? "does not fit its " + columns.get(position).type().sql() + " column"
              : "cannot become a column";
      throw new Rejection(
          rejection.code(),
          "field %s %s: %s".formatted(Names.show(name), problem, rejection.reason()));
    }
  }

  private @Nullable Object convert(@Nullable Object sent, ColumnType type) {
    Object value = sent instanceof EncodedValue encoded ? encoded.valueFor(type) : sent;
    return value instanceof Absent ? value : converter.convert(value, type);
  }

  private void checkKey(@Nullable Object[] cells) {
    for (String column : key.columns()) {
      if (cellNamed(column, cells) instanceof Absent) {
        throw new Rejection(
            RecordErrorCode.MISSING_KEY,
            "it has no field for the key column %s. Add the field, or check keyColumns"
                .formatted(Names.show(column)));
      }
    }
    String sequence = key.sequence();
    if (sequence != null) {
      Object cell = cellNamed(sequence, cells);
      if (cell == null || cell instanceof Absent) {
        throw Rejection.invalidValue(
            "it has no value for the sequenceColumn " + Names.show(sequence));
      }
    }
  }

  private @Nullable Object cellNamed(String name, @Nullable Object[] cells) {
    int position = schema.indexOf(name);
    if (position >= 0) {
      return cells[position];
    }
    position = newFields.indexOf(name);
    return position < 0 ? Absent.FIELD : cells[columns.size() + position];
  }

  private void checkColumns(@Nullable Object[] cells, Coverage coverage) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (cells[i] == null && !column.nullable()) {
        throw Rejection.invalidValue(
            "field %s is null, but its %s column is NOT NULL"
                .formatted(Names.show(column.name()), column.type().sql()));
      }
      if (cells[i] == Absent.FIELD
          && coverage == Coverage.WHOLE_ROW
          && !(column.nullable() && rules.ignoreMissingFields())) {
        throw new Rejection(
            RecordErrorCode.MISSING_FIELD,
            "it has no field for the column %s%s"
                .formatted(
                    Names.show(column.name()),
                    column.nullable()
                        ? ". Add the field, or set ignoreMissingFields=true"
                        : ", which is NOT NULL"));
      }
    }
  }

  private String nameAt(int position) {
    return position < columns.size()
        ? columns.get(position).name()
        : newFields.name(position - columns.size());
  }
}
