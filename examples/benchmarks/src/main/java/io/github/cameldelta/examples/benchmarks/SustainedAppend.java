package io.github.cameldelta.examples.benchmarks;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.ProducerTemplate;

/** Sends lists of one batch's size as fast as they are taken, and waits until all are loaded. */
final class SustainedAppend extends Loading {
  private static final int BATCH = 100_000;

  private final ProducerTemplate template;
  private final List<List<Map<String, Object>>> batches;

  SustainedAppend(Bench bench, List<Map<String, Object>> rows) throws SQLException {
    super("component, end to end", bench);
    this.template = bench.camel().createProducerTemplate();
    this.batches = inLists(rows, BATCH);
  }

  List<List<Map<String, Object>>> batches() {
    return batches;
  }

  static <T> List<List<T>> inLists(List<T> rows, int size) {
    return IntStream.iterate(0, from -> from < rows.size(), from -> from + size)
        .mapToObj(from -> rows.subList(from, Math.min(rows.size(), from + size)))
        .toList();
  }

  @Override
  public void run() {
    String uri = "databricks-delta:" + table + "?acknowledge=spool";
    batches.forEach(batch -> template.sendBody(uri, batch));
    flush(template, uri);
  }
}
