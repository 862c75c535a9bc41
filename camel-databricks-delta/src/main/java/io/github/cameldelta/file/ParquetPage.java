package io.github.cameldelta.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

  private final boolean wide;
  private final BitSet nulls = new BitSet();
  private ByteBuffer values = ByteBuffer.allocate(INITIAL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private int rows;
  private int booleans;

  ParquetPage(PrimitiveTypeName physical) {
    this.wide = physical == PrimitiveTypeName.INT64;
  }

  /** Says which row the next value is for. Those since the last value are null. */
  ParquetPage at(int row) {
    if (row > rows) {
      nulls.set(rows, row);
    }
    rows = row + 1;
    return this;
  }

  void putWhole(long value) {
    if (wide) {
      room(Long.BYTES).putLong(value);
    } else {
      room(Integer.BYTES).putInt(Math.toIntExact(value));
    }
  }

  /** Where the next so many bytes are put. */
  ByteBuffer room(int bytes) {
    if (values.remaining() < bytes) {
      values =
          ByteBuffer.allocate(Math.max(values.capacity() * 2, values.position() + bytes))
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(values.flip());
    }
    return values;
  }

  void putWithLength(byte[] bytes) {
    putWithLength(bytes, 0, bytes.length);
  }

  void putWithLength(byte[] bytes, int offset, int length) {
    room(Integer.BYTES + length).putInt(length).put(bytes, offset, length);
  }

  /** Eight to a byte, lowest bit first. */
  void putBoolean(boolean value) {
    int bit = booleans++ % Byte.SIZE;
    if (bit == 0) {
      room(1).put((byte) 0);
    }
    values.array()[values.position() - 1] |= (byte) (value ? 1 << bit : 0);
  }

  int byteCount() {
    return values.position();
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
            BytesInput.from(values.array(), 0, values.position()));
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
    values.clear();
    rows = 0;
    booleans = 0;
  }
}
