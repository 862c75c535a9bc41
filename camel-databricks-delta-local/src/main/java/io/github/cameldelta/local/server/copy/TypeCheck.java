package io.github.cameldelta.local.server.copy;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Compares the source's types with the target's. Matching by name casts nothing, not even up. */
final class TypeCheck {
  private final List<String> extra = new ArrayList<>();

  private TypeCheck() {}

  /** The fields, at any depth, that the target lacks. Throws for one whose type differs. */
  static List<String> extraFields(StructType source, StructType target) {
    var check = new TypeCheck();
    check.compareFields("", source, target);
    return check.extra;
  }

  private void compareFields(String prefix, StructType source, StructType target) {
    for (StructField field : source.fields()) {
      String path = prefix + SqlText.quoted(field.name());
      Stream.of(target.fields())
          .filter(candidate -> candidate.name().equalsIgnoreCase(field.name()))
          .findAny()
          .ifPresentOrElse(
              match -> compare(path, field.dataType(), match.dataType()), () -> extra.add(path));
    }
  }

  private void compare(String path, DataType source, DataType target) {
    if (source instanceof StructType from && target instanceof StructType to) {
      compareFields(path + ".", from, to);
    } else if (source instanceof ArrayType from && target instanceof ArrayType to) {
      compare(path + ".element", from.elementType(), to.elementType());
    } else if (source instanceof MapType from && target instanceof MapType to) {
      compare(path + ".key", from.keyType(), to.keyType());
      compare(path + ".value", from.valueType(), to.valueType());
    } else if (!source.equals(target)) {
      throw new SqlError(
          "DELTA_FAILED_TO_MERGE_FIELDS",
          "22005",
          "Failed to merge fields: %s is %s in the source and %s in the table. CAST it in a subquery."
              .formatted(path, source.sql(), target.sql()));
    }
  }
}
