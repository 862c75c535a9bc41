package io.github.cameldelta.local.server.spark;

import java.util.Optional;
import org.apache.spark.sql.types.StructField;

/** Reads what Spark and Delta note in a column's metadata. */
public final class Columns {
  private Columns() {}

  public static Optional<String> comment(StructField column) {
    return text(column, "comment");
  }

  public static Optional<String> defaultValue(StructField column) {
    return text(column, "CURRENT_DEFAULT");
  }

  /** The {@code GENERATED ...} clause of a generated or an identity column. */
  public static Optional<String> generation(StructField column) {
    var metadata = column.metadata();
    if (!metadata.contains("delta.identity.start")) {
      return text(column, "delta.generationExpression").map("GENERATED ALWAYS AS (%s)"::formatted);
    }
    return Optional.of(
        "GENERATED %s AS IDENTITY (START WITH %s INCREMENT BY %s)"
            .formatted(
                metadata.getBoolean("delta.identity.allowExplicitInsert") ? "BY DEFAULT" : "ALWAYS",
                metadata.getLong("delta.identity.start"),
                metadata.getLong("delta.identity.step")));
  }

  private static Optional<String> text(StructField column, String key) {
    return column.metadata().contains(key)
        ? Optional.of(column.metadata().getString(key))
        : Optional.empty();
  }
}
