package io.github.cameldelta.file;

import io.github.cameldelta.change.CellSink;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * One column's values in Parquet's PLAIN encoding. The library's own column writers spend more time
 * on bookkeeping for each value than a file that is read once has use for.
 */
final class ParquetPage {
  private static final int INITIAL_BYTES = 1024;
  private static final int MAX_SLAB_BYTES = 64 << 10;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final PrimitiveTypeName physical;
  private final BitSet nulls = new BitSet();
  private byte[] values = new byte[INITIAL_BYTES];
  private int size;
  private int rows;
  private int booleans;

  ParquetPage(PrimitiveTypeName physical) {
    this.physical = physical;
  }

  /** Says which row the next value is for. Those since the last value are null. */
  ParquetPage at(int row) {
    if (row > rows) {
      nulls.set(rows, row);
    }
    rows = row + 1;
    return this;
  }

  /** The number is as {@link CellSink#number} has it, or a date's days or a float's bits. */
  void putNumber(long number) {
    if (physical == PrimitiveTypeName.INT64 || physical == PrimitiveTypeName.DOUBLE) {
      putLong(number);
    } else if (physical == PrimitiveTypeName.BOOLEAN) {
      putBit((int) number);
    } else if (physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      putWide(number >> (Long.SIZE - 1), number);
    } else {
      putInt(Math.toIntExact(number));
    }
  }

  /** A decimal's digits as sixteen bytes, highest first, unlike Parquet's other numbers. */
  void putWide(long high, long low) {
    putLong(Long.reverseBytes(high));
    putLong(Long.reverseBytes(low));
  }

  void putWithLength(byte[] bytes, int offset, int length) {
    putInt(length);
    int start = room(length);
    System.arraycopy(bytes, offset, values, start, length);
  }

  private void putInt(int number) {
    int start = room(Integer.BYTES);
    INT.set(values, start, number);
  }

  private void putLong(long number) {
    int start = room(Long.BYTES);
    LONG.set(values, start, number);
  }

  /** Eight to a byte, lowest first. */
  private void putBit(int value) {
    int bit = booleans++ % Byte.SIZE;
    if (bit == 0) {
      int start = room(1);
      values[start] = 0;
    }
    values[size - 1] |= (byte) (value << bit);
  }

  /** Says where the next so many bytes are put. It may replace the array. */
  private int room(int bytes) {
    if (values.length - size < bytes) {
      values = Arrays.copyOf(values, Math.max(values.length * 2, size + bytes));
    }
    size += bytes;
    return size - bytes;
  }

  int byteCount() {
    return size;
  }

  /** 1 for a value and 0 for a null, in runs. */
  private BytesInput levels(int rowCount) throws IOException {
    if (nulls.isEmpty()) {
      return BytesInput.concat(
          BytesInput.fromUnsignedVarInt(rowCount << 1), BytesInput.from(new byte[] {1}));
    }
    try (var levels =
        new RunLengthBitPackingHybridEncoder(
            1, INITIAL_BYTES, MAX_SLAB_BYTES, HeapByteBufferAllocator.getInstance())) {
      for (int row = 0; row < rowCount; row++) {
        levels.writeInt(nulls.get(row) ? 0 : 1);
      }
      return BytesInput.from(levels.toBytes().toInputStream().readAllBytes());
    }
  }

  /** Writes the rows as one page, and starts afresh in the same memory. */
  void moveTo(PageWriter out, PrimitiveType type, int rowCount) throws IOException {
    nulls.set(rows, rowCount);
    BytesInput levels = levels(rowCount);
    BytesInput page =
        BytesInput.concat(
            BytesInput.fromInt(Math.toIntExact(levels.size())),
            levels,
            BytesInput.from(values, 0, size));
    out.writePage(
        page,
        rowCount,
        rowCount,
        Statistics.noopStats(type),
        SizeStatistics.noopBuilder(type, 0, 1).build(),
        GeospatialStatistics.noopBuilder().build(),
        Encoding.RLE,
        Encoding.RLE,
        Encoding.PLAIN);
    nulls.clear();
    size = 0;
    rows = 0;
    booleans = 0;
  }
}
