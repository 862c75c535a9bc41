package io.github.cameldelta.examples.benchmarks;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.camel.ProducerTemplate;

/** One streamed exchange, end to end, and then with ten times the rows, columns or tables. */
final class GrowthBenchmark implements Benchmark {
  @Override
  public int defaultRows() {
    return 100_000;
  }

  @Override
  public Race prepare(Bench bench, int rows) throws Exception {
    ProducerTemplate template = bench.camel().createProducerTemplate();
    return new Race(
        StandardRows.tally(StandardRows.stream(rows)),
        List.of(
            new Sized("one table of ten columns", bench, template, rows, 1, 1),
            new Sized("ten times the rows", bench, template, rows * 10, 1, 1),
            new Sized("ten times the columns", bench, template, rows, 10, 1),
            new Sized("ten times the tables", bench, template, rows, 1, 10)));
  }

  /** A wider row is several standard rows side by side, and is counted as so many. */
  private static final class Sized implements Contender {
    private static final String TABLE = "target";

    private final String name;
    private final Bench bench;
    private final ProducerTemplate template;
    private final int rows;
    private final List<List<String>> names;
    private final List<String> tables = new ArrayList<>();

    Sized(String name, Bench bench, ProducerTemplate template, int rows, int width, int tableCount)
        throws SQLException {
      this.name = name;
      this.bench = bench;
      this.template = template;
      this.rows = rows;
      this.names =
          IntStream.range(0, width).mapToObj(part -> prefixed(part, StandardRows.NAMES)).toList();
      List<String> columns =
          IntStream.range(0, width)
              .boxed()
              .flatMap(part -> prefixed(part, StandardRows.COLUMNS).stream())
              .toList();
      while (tables.size() < tableCount) {
        tables.add(bench.newTable(columns));
      }
    }

    private static List<String> prefixed(int part, List<String> columns) {
      return columns.stream().map(column -> "p" + part + "_" + column).toList();
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public void reset() throws SQLException {
      for (String table : tables) {
        bench.execute("TRUNCATE TABLE " + table);
      }
    }

    @Override
    public void run() {
      template.sendBody(
          "databricks-delta:*?tableField=" + TABLE + "&ignoreFields=" + TABLE,
          LongStream.range(0, (long) rows * tables.size()).mapToObj(this::record).iterator());
    }

    private Map<String, Object> record(long number) {
      Map<String, Object> record = new HashMap<>();
      for (int part = 0; part < names.size(); part++) {
        Map<String, Object> row = StandardRows.row(number * names.size() + part, 0);
        for (int i = 0; i < StandardRows.NAMES.size(); i++) {
          record.put(names.get(part).get(i), row.get(StandardRows.NAMES.get(i)));
        }
      }
      record.put(TABLE, tables.get((int) (number % tables.size())));
      return record;
    }

    @Override
    public Tally tally() throws SQLException {
      String all =
          tables.stream()
              .flatMap(
                  table ->
                      names.stream()
                          .map(part -> "SELECT " + String.join(", ", part) + " FROM " + table))
              .collect(joining(" UNION ALL "));
      return bench.tally("(%s) AS parts(%s)".formatted(all, String.join(", ", StandardRows.NAMES)));
    }

    @Override
    public Tally expected(Tally ofRace) {
      return StandardRows.tally(StandardRows.stream((long) rows * names.size() * tables.size()));
    }
  }
}
