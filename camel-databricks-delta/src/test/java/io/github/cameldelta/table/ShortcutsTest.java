package io.github.cameldelta.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each quick way must give just what the general one does. */
class ShortcutsTest {
  private final ValueRules rules = new ValueRules(ZoneOffset.UTC, null, null, '.', null, false);
  private final ValueConverter converter = new ValueConverter(rules);
  private final Random random = new Random(8);

  private Object outcome(Object value, ColumnType type) {
    try {
      return converter.convert(value, type);
    } catch (Rejection rejection) {
      return rejection.code();
    }
  }

  @Test
  void aShortcutTakesOnlyWhatTheConverterWouldTakeAndGivesTheSame() {
    List<Object> values =
        List.of(
            "a",
            "\ud83d",
            "📦",
            "2024-02-29T01:02:03.5Z",
            "2024-02-29T01:02:03.1234567Z",
            new JsonNumber("-12.34"),
            new JsonNumber("-0.00"),
            new JsonNumber("123.45"),
            new JsonNumber("1.2e1"),
            new JsonNumber("0.12345678901234567891"),
            1,
            Integer.MIN_VALUE,
            1L,
            1L << 31,
            Long.MAX_VALUE,
            -0.0,
            Double.NaN,
            1.5f,
            true,
            new BigDecimal("0.00"),
            new BigDecimal("99.99"),
            new BigDecimal("100.00"),
            new BigDecimal("1.5"),
            Instant.ofEpochSecond(-1, 1000),
            Instant.ofEpochSecond(1, 1),
            Instant.MAX.minusNanos(999));
    for (String name :
        "STRING VARCHAR(1) BIGINT INT TINYINT DOUBLE FLOAT BOOLEAN TIMESTAMP DECIMAL(4,2)"
            .split(" ", -1)) {
      ColumnType type = ColumnType.parse(name);
      for (Object value : values) {
        assertThat(Shortcuts.of(type, TextEdits.NONE, new TimeConverter(rules)).convert(value))
            .as("%s into %s", value, name)
            .isIn(null, outcome(value, type));
      }
    }
  }

  @Test
  void aJsonNumberBecomesTheDoubleThatItsTextWould() {
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text =
          new StringBuilder(
              random
                  .ints(1 + random.nextInt(20), 0, 10)
                  .mapToObj(String::valueOf)
                  .collect(joining()));
      if (text.length() > 1 && random.nextInt(5) > 0) {
        text.insert(1 + random.nextInt(text.length() - 1), '.');
      }
      String number = (random.nextBoolean() ? "-1" : "1") + text;

      assertThat(outcome(new JsonNumber(number), ColumnType.Simple.DOUBLE))
          .as(number)
          .isEqualTo(outcome(number, ColumnType.Simple.DOUBLE));
    }
  }

  @Test
  void textInUtcIsReadAsTheFormatterReadsIt() {
    int taken = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text =
          new StringBuilder(
              Instant.ofEpochSecond(
                      random.nextInt(), (long) random.nextInt(3) * random.nextInt(400_000_000))
                  .toString());
      int at = random.nextInt(text.length() - 1);
      text.replace(
          at, at + random.nextInt(2), List.of("", "0", "3", "9", ".", "-").get(random.nextInt(6)));
      taken += UtcText.parse(text.toString()) == null ? 0 : 1;

      assertThat(outcome(text.toString(), ColumnType.Simple.TIMESTAMP))
          .as(text.toString())
          .isEqualTo(outcome(text.toString().replace("Z", "+00:00"), ColumnType.Simple.TIMESTAMP));
    }
    assertThat(taken).isBetween(2000, 18_000);
  }
}
