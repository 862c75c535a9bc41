package io.github.cameldelta.examples.benchmarks;

import java.sql.SQLException;
import org.apache.camel.ProducerTemplate;

/** Sends one body, and stops its clock when the COPY INTO is issued. The upload is before that. */
final class UntilCopy extends Loading {
  private final StatementClock clock = new StatementClock();
  private final ProducerTemplate template;
  private final Object body;

  UntilCopy(Bench bench, Object body) throws SQLException {
    super("component, until its COPY", bench);
    this.template = bench.camel(clock).createProducerTemplate();
    this.body = body;
  }

  @Override
  public void run() {
    clock.start();
    template.sendBody("databricks-delta:" + table, body);
  }

  @Override
  public double seconds(double ofRun) {
    return clock.secondsToCopy();
  }
}
