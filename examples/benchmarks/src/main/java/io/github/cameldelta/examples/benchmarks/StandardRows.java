package io.github.cameldelta.examples.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.examples.benchmarks.Benchmark.Tally;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The rows that the load benchmarks send: maps of ten values, the same for an id every time. */
final class StandardRows {
  /** Each column's name and type. */
  static final List<String> COLUMNS =
      List.of(
          "id BIGINT",
          "quantity INT",
          "region INT",
          "name STRING",
          "city STRING",
          "uuid STRING",
          "price DECIMAL(12,2)",
          "score DOUBLE",
          "active BOOLEAN",
          "at TIMESTAMP");

  static final List<String> NAMES =
      COLUMNS.stream().map(column -> column.split(" ", 2)[0]).toList();

  /** What {@link #checksum} computes. */
  static final String CHECKSUM =
      """
      id + quantity + region + crc32(name) + crc32(city) + crc32(uuid) + bigint(price * 100) \
      + bigint(score * 1000) + int(active) + unix_micros(at) % 1000000007""";

  private static final List<String> CITIES =
      List.of("Lisbon", "Osaka", "Nairobi", "Montevideo", "Tallinn", "Perth", "Halifax");
  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

  private StandardRows() {}

  /** {@code version} tells apart several rows with one id. */
  static Map<String, Object> row(long id, int version) {
    SplittableRandom random = new SplittableRandom(id * 31 + version);
    Map<String, Object> row = new HashMap<>();
    row.put("id", id);
    row.put("quantity", random.nextInt(1000));
    row.put("region", random.nextInt(50));
    row.put("name", "customer " + random.nextInt(1_000_000));
    row.put("city", CITIES.get(random.nextInt(CITIES.size())));
    row.put("uuid", new UUID(random.nextLong(), random.nextLong()).toString());
    row.put("price", BigDecimal.valueOf(random.nextInt(10_000_000), 2));
    row.put("score", random.nextDouble(1, 1000));
    row.put("active", random.nextBoolean());
    row.put("at", START.plusMillis(id * 37));
    return row;
  }

  static Stream<Map<String, Object>> stream(long count) {
    return LongStream.range(0, count).mapToObj(id -> row(id, 0));
  }

  static Tally tally(Stream<Map<String, Object>> rows) {
    LongSummaryStatistics sums = rows.mapToLong(StandardRows::checksum).summaryStatistics();
    return new Tally(sums.getCount(), sums.getSum());
  }

  private static long checksum(Map<String, Object> row) {
    return get(row, "id", Long.class)
        + get(row, "quantity", Integer.class)
        + get(row, "region", Integer.class)
        + crc(row, "name")
        + crc(row, "city")
        + crc(row, "uuid")
        + get(row, "price", BigDecimal.class).unscaledValue().longValue()
        + (long) (get(row, "score", Double.class) * 1000)
        + (get(row, "active", Boolean.class) ? 1 : 0)
        + micros(row) % 1_000_000_007;
  }

  static long micros(Map<String, Object> row) {
    return get(row, "at", Instant.class).toEpochMilli() * 1000;
  }

  private static long crc(Map<String, Object> row, String column) {
    CRC32 crc = new CRC32();
    crc.update(get(row, column, String.class).getBytes(UTF_8));
    return crc.getValue();
  }

  static <T> T get(Map<String, Object> row, String column, Class<T> type) {
    return type.cast(Objects.requireNonNull(row.get(column)));
  }
}
