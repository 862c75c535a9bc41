package io.github.cameldelta.table;

/** A column, under the name that its table spells it with. */
public record Column(String name, ColumnType type, boolean nullable) {

  public Column(String name, ColumnType type) {
    this(name, type, true);
  }

  public boolean isWritable() {
    return !(type instanceof ColumnType.Unsupported);
  }
}
