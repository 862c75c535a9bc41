package io.github.cameldelta.local.server.spark;

import java.util.Locale;
import org.apache.spark.sql.types.DataType;

/** Databricks' names for types. */
public final class TypeNames {
  private TypeNames() {}

  /** The name without any length, precision or element type: LONG, DECIMAL, ARRAY. */
  public static String family(DataType type) {
    String name = type.typeName().replaceFirst("[( ].*", "").toUpperCase(Locale.ROOT);
    return switch (name) {
      case "INTEGER" -> "INT";
      case "VOID" -> "NULL";
      case "VARCHAR" -> "STRING";
      default -> name;
    };
  }
}
