package io.github.cameldelta.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.change.CellSink;
import io.github.cameldelta.change.Change;
import io.github.cameldelta.table.Absent;
import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.DeclaredValue;
import io.github.cameldelta.table.JsonNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the changes of one frame, as {@link ChangeEncoder} wrote them. */
final class ChangeDecoder {
  private final ByteBuffer in;

  ChangeDecoder(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
  }

  boolean hasNext() {
    return in.hasRemaining();
  }

  Change next() {
    return new Change(CellTag.OPERATIONS.get(in.get()), varint(), cells(), cells());
  }

  /** Hands over the next change's cells, and passes over the rest of it. */
  void nextInto(CellSink sink) {
    in.get();
    varint();
    for (int position = 0, count = (int) varint(); position < count; position++) {
      byte tag = in.get();
      if (tag == CellTag.LONG) {
        sink.whole(position, varint());
      } else if (tag == CellTag.STRING) {
        int length = (int) varint();
        sink.text(position, in.array(), in.position(), length);
        in.position(in.position() + length);
      } else {
        sink.any(position, cell(tag));
      }
    }
    cells();
  }

  private @Nullable Object[] cells() {
    int count = (int) varint();
    @Nullable Object[] cells = count == 0 ? Change.NO_CELLS : new Object[count];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = cell(in.get());
    }
    return cells;
  }

  private @Nullable Object cell(byte tag) {
    return switch (tag) {
      case CellTag.ABSENT -> Absent.FIELD;
      case CellTag.UNCHANGED -> Absent.UNCHANGED;
      case CellTag.NULL -> null;
      case CellTag.FALSE -> false;
      case CellTag.TRUE -> true;
      case CellTag.LONG -> varint();
      case CellTag.FLOAT -> in.getFloat();
      case CellTag.DOUBLE -> in.getDouble();
      case CellTag.DECIMAL -> decimal();
      case CellTag.STRING -> text();
      case CellTag.BYTES -> bytes();
      case CellTag.DATE -> LocalDate.ofEpochDay(varint());
      case CellTag.INSTANT -> Instant.ofEpochSecond(varint(), varint());
      case CellTag.DATE_TIME ->
          LocalDateTime.ofEpochSecond(varint(), (int) varint(), ZoneOffset.UTC);
      case CellTag.BYTE -> (byte) varint();
      case CellTag.SHORT -> (short) varint();
      case CellTag.INTEGER -> (int) varint();
      case CellTag.BIG_INTEGER -> new BigInteger(bytes());
      case CellTag.JSON_NUMBER -> new JsonNumber(text());
      case CellTag.TIME -> LocalTime.ofNanoOfDay(varint());
      case CellTag.ZONED_DATE_TIME -> ZonedDateTime.parse(text());
      case CellTag.MAP -> map();
      case CellTag.LIST -> Arrays.asList(cells());
      case CellTag.DECLARED -> new DeclaredValue(cell(in.get()), ColumnType.parse(text()));
      default -> throw new IllegalStateException("Unknown cell tag " + tag);
    };
  }

  private Map<@Nullable Object, @Nullable Object> map() {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (long left = varint(); left > 0; left--) {
      map.put(cell(in.get()), cell(in.get()));
    }
    return map;
  }

  private BigDecimal decimal() {
    int scale = (int) varint();
    int length = (int) varint();
    if (length > Long.BYTES) {
      return new BigDecimal(new BigInteger(bytes(length)), scale);
    }
    long unscaled = in.get();
    for (int i = 1; i < length; i++) {
      unscaled = unscaled << Byte.SIZE | (in.get() & 0xff);
    }
    return BigDecimal.valueOf(unscaled, scale);
  }

  private String text() {
    int length = (int) varint();
    String text = new String(in.array(), in.position(), length, UTF_8);
    in.position(in.position() + length);
    return text;
  }

  private byte[] bytes() {
    return bytes((int) varint());
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private long varint() {
    long bits = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      bits |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
  }
}
