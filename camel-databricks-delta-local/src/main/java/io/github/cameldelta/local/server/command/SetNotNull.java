package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import java.util.List;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** {@code ALTER COLUMN ... SET NOT NULL}, which a primary key needs and Spark refuses. */
final class SetNotNull {
  private SetNotNull() {}

  static Output run(Call call, StoredTable table, StructField column) {
    OptimisticTransaction transaction = table.delta().startTransactionWithInitialSnapshot();
    // Makes the commit fail if rows arrive after the check.
    transaction.readWholeTable();
    if (!table
        .delta()
        .toDf()
        .where(functions.col(SqlText.quoted(column.name())).isNull())
        .isEmpty()) {
      throw new SqlError(
          "DELTA_NEW_NOT_NULL_VIOLATION",
          "23512",
          "The column %s of %s holds NULL. Update or delete those rows first."
              .formatted(SqlText.quoted(column.name()), table.name().quoted()));
    }
    StructField[] fields = transaction.metadata().schema().fields().clone();
    int index = transaction.metadata().schema().fieldIndex(column.name());
    fields[index] =
        new StructField(column.name(), fields[index].dataType(), false, fields[index].metadata());
    transaction.updateMetadata(withSchema(transaction.metadata(), new StructType(fields)), false);
    transaction.commit(
        CollectionConverters.asScala(List.<Action>of()).toList(),
        new DeltaOperations.ChangeColumn(
            CollectionConverters.asScala(List.<String>of()).toList(),
            column.name(),
            fields[index],
            Option.empty()));
    return call.noRows();
  }

  private static Metadata withSchema(Metadata old, StructType schema) {
    return old.copy(
        old.id(),
        old.name(),
        old.description(),
        old.format(),
        schema.json(),
        old.partitionColumns(),
        old.configuration(),
        old.createdTime());
  }
}
