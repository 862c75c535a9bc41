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
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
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
    BiConsumer<ParquetPage, Object> writer) {

  private static final int WIDE_DECIMAL_BYTES = 16;

  static ParquetColumn of(StagedColumn column) {
    if (column.type() instanceof ColumnType.Decimal decimal) {
      return decimal(decimal);
    }
    return switch ((ColumnType.Simple) column.type()) {
      case BOOLEAN ->
          new ParquetColumn(
              PrimitiveTypeName.BOOLEAN, null, (out, value) -> out.putBoolean((Boolean) value));
      case FLOAT ->
          new ParquetColumn(
              PrimitiveTypeName.FLOAT,
              null,
              (out, value) -> out.room(Float.BYTES).putFloat((Float) value));
      case DOUBLE ->
          new ParquetColumn(
              PrimitiveTypeName.DOUBLE,
              null,
              (out, value) -> out.room(Double.BYTES).putDouble((Double) value));
      case TINYINT, SMALLINT, INT -> int32(null, value -> ((Long) value).intValue());
      case BIGINT -> int64(null, value -> (Long) value);
      case STRING -> bytes(stringType(), value -> ((String) value).getBytes(UTF_8));
      case BINARY -> bytes(null, value -> (byte[]) value);
      case DATE -> int32(dateType(), value -> Math.toIntExact(((LocalDate) value).toEpochDay()));
      case TIMESTAMP ->
          int64(timestampType(true, TimeUnit.MICROS), value -> Cells.micros((Instant) value));
      case TIMESTAMP_NTZ ->
          int64(
              timestampType(false, TimeUnit.MICROS), value -> Cells.micros((LocalDateTime) value));
    };
  }

  /** Spark's reader takes each range of precisions in only the form that Spark itself writes. */
  private static ParquetColumn decimal(ColumnType.Decimal type) {
    LogicalTypeAnnotation logical = decimalType(type.scale(), type.precision());
    if (type.precision() <= 9) {
      return int32(logical, value -> Math.toIntExact(unscaled((BigDecimal) value)));
    } else if (type.precision() <= 18) {
      return int64(logical, value -> unscaled((BigDecimal) value));
    }
    return new ParquetColumn(
        PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
        logical,
        (out, value) -> out.room(WIDE_DECIMAL_BYTES).put(wide((BigDecimal) value)));
  }

  /** Unlike {@code unscaledValue}, this makes no BigInteger. */
  private static long unscaled(BigDecimal number) {
    return number.scaleByPowerOfTen(number.scale()).longValueExact();
  }

  private static byte[] wide(BigDecimal number) {
    byte[] shortest = number.unscaledValue().toByteArray();
    byte[] padded = new byte[WIDE_DECIMAL_BYTES];
    Arrays.fill(padded, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
    return padded;
  }

  PrimitiveType field(String name) {
    int length = physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? WIDE_DECIMAL_BYTES : 0;
    return Types.optional(physical).length(length).as(logical).named(name);
  }

  private static ParquetColumn int32(
      @Nullable LogicalTypeAnnotation logical, ToIntFunction<Object> encode) {
    return new ParquetColumn(
        PrimitiveTypeName.INT32,
        logical,
        (out, value) -> out.room(Integer.BYTES).putInt(encode.applyAsInt(value)));
  }

  private static ParquetColumn int64(
      @Nullable LogicalTypeAnnotation logical, ToLongFunction<Object> encode) {
    return new ParquetColumn(
        PrimitiveTypeName.INT64,
        logical,
        (out, value) -> out.room(Long.BYTES).putLong(encode.applyAsLong(value)));
  }

  private static ParquetColumn bytes(
      @Nullable LogicalTypeAnnotation logical, Function<Object, byte[]> encode) {
    return new ParquetColumn(
        PrimitiveTypeName.BINARY, logical, (out, value) -> out.putWithLength(encode.apply(value)));
  }
}
