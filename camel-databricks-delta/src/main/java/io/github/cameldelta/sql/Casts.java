package io.github.cameldelta.sql;

import io.github.cameldelta.table.StagedColumn;

/** Turns what a staged file holds into what its table's column takes. */
final class Casts {
  private Casts() {}

  /** {@code value} is an expression for the column as the file has it. */
  static String toColumn(String value, StagedColumn staged) {
    return "CAST(" + value + " AS " + staged.type().sql() + ")";
  }
}
