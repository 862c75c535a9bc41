package io.github.cameldelta.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.StagedColumn;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** How the values of one column type are stored in Parquet. */
record ParquetColumn(
    PrimitiveTypeName physical,
    @Nullable LogicalTypeAnnotation logical,
    BiConsumer<ColumnWriter, Object> writer) {

  private static final int PRESENT = 1;

  static ParquetColumn of(StagedColumn column) {
    if (column.type() instanceof ColumnType.Decimal decimal) {
      return bytes(
          decimalType(decimal.scale(), decimal.precision()),
          value -> ((BigDecimal) value).unscaledValue().toByteArray());
    }
    return switch ((ColumnType.Simple) column.type()) {
      case BOOLEAN ->
          new ParquetColumn(
              PrimitiveTypeName.BOOLEAN,
              null,
              (out, value) -> out.write((Boolean) value, 0, PRESENT));
      case FLOAT ->
          new ParquetColumn(
              PrimitiveTypeName.FLOAT, null, (out, value) -> out.write((Float) value, 0, PRESENT));
      case DOUBLE ->
          new ParquetColumn(
              PrimitiveTypeName.DOUBLE,
              null,
              (out, value) -> out.write((Double) value, 0, PRESENT));
      case TINYINT, SMALLINT, INT -> int32(null, value -> ((Long) value).intValue());
      case BIGINT -> int64(null, value -> (Long) value);
      case STRING -> bytes(stringType(), value -> ((String) value).getBytes(UTF_8));
      case BINARY -> bytes(null, value -> (byte[]) value);
      case DATE -> int32(dateType(), value -> Math.toIntExact(((LocalDate) value).toEpochDay()));
      case TIMESTAMP ->
          int64(timestampType(true, TimeUnit.MICROS), value -> micros((Instant) value));
      case TIMESTAMP_NTZ ->
          int64(
              timestampType(false, TimeUnit.MICROS),
              value -> micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
    };
  }

  PrimitiveType field(String name) {
    return Types.optional(physical).as(logical).named(name);
  }

  void write(ColumnWriter out, @Nullable Object value) {
    if (value == null) {
      out.writeNull(0, 0);
    } else {
      writer.accept(out, value);
    }
  }

  private static ParquetColumn int32(
      @Nullable LogicalTypeAnnotation logical, ToIntFunction<Object> encode) {
    return new ParquetColumn(
        PrimitiveTypeName.INT32,
        logical,
        (out, value) -> out.write(encode.applyAsInt(value), 0, PRESENT));
  }

  private static ParquetColumn int64(
      @Nullable LogicalTypeAnnotation logical, ToLongFunction<Object> encode) {
    return new ParquetColumn(
        PrimitiveTypeName.INT64,
        logical,
        (out, value) -> out.write(encode.applyAsLong(value), 0, PRESENT));
  }

  private static ParquetColumn bytes(
      @Nullable LogicalTypeAnnotation logical, Function<Object, byte[]> encode) {
    return new ParquetColumn(
        PrimitiveTypeName.BINARY,
        logical,
        (out, value) -> out.write(Binary.fromConstantByteArray(encode.apply(value)), 0, PRESENT));
  }

  private static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
  }
}
