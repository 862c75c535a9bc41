package io.github.cameldelta.examples.benchmarks;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sustained appends, against the most that the warehouse could take. */
final class AppendBenchmark implements Benchmark {
  @Override
  public int defaultRows() {
    return 1_000_000;
  }

  @Override
  public Race prepare(Bench bench, int count) throws Exception {
    List<Map<String, Object>> rows = StandardRows.stream(count).toList();
    SustainedAppend component = new SustainedAppend(bench, rows);
    return new Race(
        StandardRows.tally(rows.stream()),
        List.of(new OnlyCopies(bench, component.batches()), component));
  }

  private static final class OnlyCopies extends Loading {
    private static final String CASTS =
        StandardRows.COLUMNS.stream()
            .map(column -> column.replaceFirst("(\\w+) (.*)", "CAST($1 AS $2) AS $1"))
            .collect(joining(", "));

    private final List<Path> files = new ArrayList<>();
    private final List<String> staged = new ArrayList<>();

    OnlyCopies(Bench bench, List<List<Map<String, Object>>> batches) throws Exception {
      super("COPY of files staged beforehand", bench);
      for (List<Map<String, Object>> batch : batches) {
        Path file = bench.localFile(bench.newName());
        BareParquet.write(batch, file);
        files.add(file);
      }
    }

    /** Under new names, since COPY INTO skips those that it has loaded. */
    @Override
    public void reset() throws Exception {
      super.reset();
      staged.clear();
      for (Path file : files) {
        String name = bench.newName() + ".parquet";
        bench.put(file, name);
        staged.add(name);
      }
    }

    @Override
    public void run() throws SQLException {
      for (String name : staged) {
        bench.execute(
            "COPY INTO %s FROM (SELECT %s FROM '%s/') FILEFORMAT = PARQUET FILES = ('%s')"
                .formatted(table, CASTS, bench.staging(), name));
      }
    }
  }
}
