package io.github.cameldelta.examples.benchmarks;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.examples.benchmarks.Benchmark.Contender;
import io.github.cameldelta.examples.benchmarks.Benchmark.Tally;
import java.sql.SQLException;
import org.apache.camel.ProducerTemplate;

/** A contender that fills an empty table of its own with standard rows. */
abstract class Loading implements Contender {
  final Bench bench;
  final String table;
  private final String name;

  Loading(String name, Bench bench) throws SQLException {
    this.name = name;
    this.bench = bench;
    this.table = bench.newTable(StandardRows.COLUMNS);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void reset() throws Exception {
    bench.execute("TRUNCATE TABLE " + table);
  }

  @Override
  public Tally tally() throws Exception {
    return bench.tally(table);
  }

  static void flush(ProducerTemplate template, String uri) {
    template.sendBodyAndHeader(uri, null, DatabricksDeltaConstants.FLUSH, true);
  }
}
