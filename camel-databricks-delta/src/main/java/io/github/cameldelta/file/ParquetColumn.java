package io.github.cameldelta.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.StagedColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.function.BiConsumer;
import java.util.function.Function;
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
      case BOOLEAN -> number(BOOLEAN, null, value -> (Boolean) value ? 1 : 0);
      case FLOAT -> number(FLOAT, null, value -> Float.floatToRawIntBits((Float) value));
      case DOUBLE -> number(DOUBLE, null, value -> Double.doubleToRawLongBits((Double) value));
      case TINYINT, SMALLINT, INT -> number(INT32, null, value -> (Long) value);
      case BIGINT -> number(INT64, null, value -> (Long) value);
      case STRING -> bytes(stringType(), value -> ((String) value).getBytes(UTF_8));
      case BINARY -> bytes(null, value -> (byte[]) value);
      case DATE -> number(INT32, dateType(), value -> ((LocalDate) value).toEpochDay());
      case TIMESTAMP ->
          number(
              INT64, timestampType(true, TimeUnit.MICROS), value -> Cells.micros((Instant) value));
      case TIMESTAMP_NTZ ->
          number(
              INT64,
              timestampType(false, TimeUnit.MICROS),
              value -> Cells.micros((LocalDateTime) value));
    };
  }

  /** Spark's reader takes each range of precisions in only the form that Spark itself writes. */
  private static ParquetColumn decimal(ColumnType.Decimal type) {
    LogicalTypeAnnotation logical = decimalType(type.scale(), type.precision());
    if (type.precision() <= 18) {
      return number(
          type.precision() <= 9 ? INT32 : INT64, logical, value -> unscaled((BigDecimal) value));
    }
    return new ParquetColumn(
        FIXED_LEN_BYTE_ARRAY,
        logical,
        (out, value) -> {
          BigInteger digits = ((BigDecimal) value).unscaledValue();
          out.putWide(digits.shiftRight(Long.SIZE).longValueExact(), digits.longValue());
        });
  }

  /** Unlike {@code unscaledValue}, this makes no BigInteger. */
  private static long unscaled(BigDecimal number) {
    return number.scaleByPowerOfTen(number.scale()).longValueExact();
  }

  PrimitiveType field(String name) {
    int length = physical == FIXED_LEN_BYTE_ARRAY ? WIDE_DECIMAL_BYTES : 0;
    return Types.optional(physical).length(length).as(logical).named(name);
  }

  private static ParquetColumn number(
      PrimitiveTypeName physical,
      @Nullable LogicalTypeAnnotation logical,
      ToLongFunction<Object> encode) {
    return new ParquetColumn(
        physical, logical, (out, value) -> out.putNumber(encode.applyAsLong(value)));
  }

  private static ParquetColumn bytes(
      @Nullable LogicalTypeAnnotation logical, Function<Object, byte[]> encode) {
    return new ParquetColumn(
        BINARY,
        logical,
        (out, value) -> {
          byte[] bytes = encode.apply(value);
          out.putWithLength(bytes, 0, bytes.length);
        });
  }
}
