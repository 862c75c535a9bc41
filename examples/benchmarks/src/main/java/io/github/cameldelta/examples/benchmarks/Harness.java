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
      return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median, least, greatest);
    }
  }

  /** A speed above 1 is faster than the baseline. */
  record Figure(String contender, Spread seconds, Spread speed) {}

  private Harness() {}

  /** After a round that is not counted, to warm both JVMs up. */
  static List<Figure> measure(Race race, int rounds) throws Exception {
    List<Contender> contenders = race.contenders();
    for (Contender contender : contenders) {
      time(contender, race.expected());
    }
    double[][] seconds = new double[contenders.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < contenders.size(); turn++) {
        int index = (round + turn) % contenders.size();
        seconds[index][round] = time(contenders.get(index), race.expected());
      }
    }
    List<Figure> figures = new ArrayList<>();
    for (double[] own : seconds) {
      double[] speeds =
          IntStream.range(0, rounds).mapToDouble(round -> seconds[0][round] / own[round]).toArray();
      figures.add(
          new Figure(contenders.get(figures.size()).name(), Spread.of(own), Spread.of(speeds)));
    }
    return figures;
  }

  private static double time(Contender contender, Tally expected) throws Exception {
    contender.reset();
    // So that no run pays for another's garbage.
    System.gc();
    long start = System.nanoTime();
    contender.run();
    double seconds = (System.nanoTime() - start) / 1e9;
    Tally actual = contender.tally();
    if (!actual.equals(expected)) {
      throw new IllegalStateException(
          "%s came to %s, not %s.".formatted(contender.name(), actual, expected));
    }
    return seconds;
  }
}
