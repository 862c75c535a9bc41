package io.github.cameldelta.examples.benchmarks;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.sql.SqlComponent;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Sustained appends, against camel-sql on the same driver. That gets fewer rows, to end in time.
 */
final class InsertsBenchmark implements Benchmark {
  private final int rowsPerInsert;
  private final int inserts;

  /** {@code inserts} is how many there are at the benchmark's own size. */
  InsertsBenchmark(int rowsPerInsert, int inserts) {
    this.rowsPerInsert = rowsPerInsert;
    this.inserts = inserts;
  }

  @Override
  public int defaultRows() {
    return 1_000_000;
  }

  @Override
  public Race prepare(Bench bench, int count) throws Exception {
    List<Map<String, Object>> rows = StandardRows.stream(count).toList();
    long fewer = Math.max(2, (long) rowsPerInsert * inserts * count / defaultRows());
    return new Race(
        StandardRows.tally(rows.stream()),
        List.of(
            new CamelSql(bench, rows.subList(0, (int) fewer)), new SustainedAppend(bench, rows)));
  }

  private final class CamelSql extends Loading {
    private final ProducerTemplate template;
    private final List<Map<String, Object>> rows;

    CamelSql(Bench bench, List<Map<String, Object>> rows) throws SQLException {
      super("camel-sql, %,d to an INSERT".formatted(rowsPerInsert), bench);
      CamelContext camel = bench.camel();
      camel
          .getComponent("sql", SqlComponent.class)
          .setDataSource(new SingleConnectionDataSource(bench.connection(), true));
      this.template = camel.createProducerTemplate();
      this.rows = rows;
    }

    /** As literals, since a statement may have only 256 parameters. */
    @Override
    public void run() {
      for (List<Map<String, Object>> some : SustainedAppend.inLists(rows, rowsPerInsert)) {
        template.sendBody(
            "sql:insert?useMessageBodyForSql=true&allowNamedParameters=false",
            some.stream()
                .map(InsertsBenchmark::values)
                .collect(joining(", ", "INSERT INTO " + table + " VALUES ", "")));
      }
    }

    @Override
    public Tally expected(Tally ofRace) {
      return StandardRows.tally(rows.stream());
    }
  }

  private static String values(Map<String, Object> row) {
    return "(%s, %s, %s, '%s', '%s', '%s', %s, %sD, %s, TIMESTAMP '%s')"
        .formatted(StandardRows.NAMES.stream().map(row::get).toArray());
  }
}
