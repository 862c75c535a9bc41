package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.store.TableEntry.PrimaryKey;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** Checks the declaration of a primary key. */
public final class PrimaryKeys {
  private PrimaryKeys() {}

  /** A key whose columns exist, and are spelt as the table spells them. */
  public static PrimaryKey declare(String name, List<String> columns, StructType table) {
    List<String> resolved = columns.stream().map(column -> resolve(column, table)).toList();
    if (Set.copyOf(resolved).size() < resolved.size()) {
      throw new SqlError(
          "COLUMN_ALREADY_EXISTS",
          "42711",
          "The primary key names a column twice: " + columns + ".");
    }
    return new PrimaryKey(name, resolved);
  }

  private static String resolve(String column, StructType table) {
    return Stream.of(table.fieldNames())
        .filter(column::equalsIgnoreCase)
        .findAny()
        .orElseThrow(
            () ->
                new SqlError(
                    "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION",
                    "42703",
                    "The primary key names %s, which is not a column of the table."
                        .formatted(SqlText.quoted(column))));
  }
}
