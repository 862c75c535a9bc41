package io.github.cameldelta.examples.benchmarks;

import io.github.cameldelta.examples.benchmarks.Benchmark.Contender;
import io.github.cameldelta.examples.benchmarks.Benchmark.Race;
import io.github.cameldelta.examples.benchmarks.Benchmark.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Times a race. Each round runs every contender once, and starts with another than the last. A
 * ratio compares two runs of one round, so that a machine's changing speed bears on both.
 */
final class Harness {

  /** The median of the rounds, and the least and greatest. */
  record Spread(double median, double least, double greatest) {
    static Spread of(double[] values) {
      double[] sorted = Arrays.stream(values).sorted().toArray();
      int last = sorted.length - 1;
      return new Spread((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
    }

    String text() {
      return String.format(
          Locale.ROOT,
          median < 100 ? "%.3f (%.3f to %.3f)" : "%,.0f (%,.0f to %,.0f)",
          median,
          least,
          greatest);
    }
  }

  /** A speed above 1 is faster than the baseline. */
  record Figure(String contender, Spread seconds, Spread speed, long heapBytes) {}

  private record Run(double seconds, long rows, long heapBytes) {
    double rowsPerSecond() {
      return rows / seconds;
    }
  }

  private Harness() {}

  /** After a round that is not counted, to warm both JVMs up. */
  static List<Figure> measure(Race race, int rounds) throws Exception {
    List<Contender> contenders = race.contenders();
    for (Contender contender : contenders) {
      time(contender, race.expected());
    }
    Run[][] runs = new Run[contenders.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < contenders.size(); turn++) {
        int index = (round + turn) % contenders.size();
        runs[index][round] = time(contenders.get(index), race.expected());
      }
    }
    List<Figure> figures = new ArrayList<>();
    for (Run[] own : runs) {
      double[] speeds =
          IntStream.range(0, rounds)
              .mapToDouble(round -> own[round].rowsPerSecond() / runs[0][round].rowsPerSecond())
              .toArray();
      figures.add(
          new Figure(
              contenders.get(figures.size()).name(),
              Spread.of(Arrays.stream(own).mapToDouble(Run::seconds).toArray()),
              Spread.of(speeds),
              Arrays.stream(own).mapToLong(Run::heapBytes).max().orElseThrow()));
    }
    return figures;
  }

  private static Run time(Contender contender, Tally ofRace) throws Exception {
    Tally expected = contender.expected(ofRace);
    contender.reset();
    // So that no run pays for another's garbage.
    System.gc();
    Run run;
    try (HeapGauge heap = new HeapGauge()) {
      long start = System.nanoTime();
      contender.run();
      run =
          new Run(
              contender.seconds((System.nanoTime() - start) / 1e9), expected.rows(), heap.bytes());
    }
    Tally actual = contender.tally();
    if (!actual.equals(expected)) {
      throw new IllegalStateException(
          "%s came to %s, not %s.".formatted(contender.name(), actual, expected));
    }
    return run;
  }
}
