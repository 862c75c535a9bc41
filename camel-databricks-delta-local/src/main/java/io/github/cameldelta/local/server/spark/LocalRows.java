package io.github.cameldelta.local.server.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** A few rows that the warehouse makes itself. */
public final class LocalRows {
  private final StructType schema;
  private final List<InternalRow> rows = new ArrayList<>();

  /** Takes the columns as DDL, such as {@code name STRING, size BIGINT}. */
  public LocalRows(String columns) {
    this.schema = columns.isEmpty() ? new StructType() : StructType.fromDDL(columns);
  }

  public LocalRows add(@Nullable Object... cells) {
    var converter = CatalystTypeConverters.createToCatalystConverter(schema);
    rows.add((InternalRow) converter.apply(RowFactory.create(cells)));
    return this;
  }

  public Dataset<Row> toDataset(SparkSession spark) {
    List<Attribute> attributes =
        List.copyOf(CollectionConverters.asJava(DataTypeUtils.toAttributes(schema)));
    return Dataset.ofRows(
        spark,
        new LocalRelation(
            CollectionConverters.asScala(attributes).toList(),
            CollectionConverters.asScala(rows).toList(),
            false,
            Option.empty()));
  }

  StructType schema() {
    return schema;
  }

  InternalRow[] toArray() {
    return rows.toArray(InternalRow[]::new);
  }
}
