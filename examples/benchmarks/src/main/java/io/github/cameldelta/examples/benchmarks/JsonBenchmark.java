package io.github.cameldelta.examples.benchmarks;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A JSON Lines file, against only reading it. */
final class JsonBenchmark implements Benchmark {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public int defaultRows() {
    return 1_000_000;
  }

  @Override
  public Race prepare(Bench bench, int count) throws Exception {
    Path file = bench.localFile("rows.jsonl");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int id = 0; id < count; id++) {
        Map<String, Object> row = StandardRows.row(id, 0);
        row.compute("at", (name, instant) -> String.valueOf(instant));
        out.write(JSON.writeValueAsString(row) + "\n");
      }
    }
    return new Race(
        StandardRows.tally(StandardRows.stream(count)),
        List.of(new Jackson(file, count), new UntilCopy(bench, file.toFile())));
  }

  /** It keeps no map, and converts no value. */
  private static final class Jackson implements Contender {
    private final Path file;
    private final long count;
    private Tally tally = new Tally(0, 0);

    Jackson(Path file, long count) {
      this.file = file;
      this.count = count;
    }

    @Override
    public String name() {
      return "Jackson, into maps";
    }

    @Override
    public void run() throws IOException {
      long rows = 0;
      long fields = 0;
      try (MappingIterator<Map<?, ?>> maps = JSON.readerFor(Map.class).readValues(file.toFile())) {
        for (; maps.hasNextValue(); rows++) {
          fields += maps.nextValue().size();
        }
      }
      tally = new Tally(rows, fields);
    }

    @Override
    public Tally tally() {
      return tally;
    }

    @Override
    public Tally expected(Tally ofRace) {
      return new Tally(count, count * StandardRows.COLUMNS.size());
    }
  }
}
