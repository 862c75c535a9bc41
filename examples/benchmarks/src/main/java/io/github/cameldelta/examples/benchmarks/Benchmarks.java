package io.github.cameldelta.examples.benchmarks;

import io.github.cameldelta.examples.benchmarks.Benchmark.Race;
import io.github.cameldelta.examples.benchmarks.Harness.Figure;
import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Runs one benchmark. The arguments are its name, the rows (0 for its own size) and the rounds. */
public final class Benchmarks {
  private static final Map<String, Benchmark> BY_NAME = Map.of("read", new ReadBenchmark());

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Benchmark benchmark = args.length == 3 ? BY_NAME.get(args[0]) : null;
    if (benchmark == null || !args[1].matches("\\d{1,9}") || !args[2].matches("[1-9]\\d{0,3}")) {
      System.err.printf(
          "Give -Dbenchmark, one of %s. -Drows and -Drounds are whole numbers.%n",
          new TreeSet<>(BY_NAME.keySet()));
      System.exit(2);
      return;
    }
    int given = Integer.parseInt(args[1]);
    int rows = given == 0 ? benchmark.defaultRows() : given;
    int rounds = Integer.parseInt(args[2]);
    for (Workspace workspace : workspaces()) {
      System.out.printf(
          Locale.ROOT,
          "%n%s: %,d rows on %s; %d rounds; heap %d MB; %d cores; Java %s%n",
          args[0],
          rows,
          workspace,
          rounds,
          Runtime.getRuntime().maxMemory() >> 20,
          Runtime.getRuntime().availableProcessors(),
          Runtime.version());
      System.out.printf("%-34s %-26s %s%n", "", "seconds", "speed, against the first");
      for (Figure figure : run(benchmark, workspace, rows, rounds)) {
        System.out.printf(
            "%-34s %-26s %s%n", figure.contender(), figure.seconds().text(), figure.speed().text());
      }
    }
  }

  static List<Figure> run(Benchmark benchmark, Workspace workspace, int rows, int rounds)
      throws Exception {
    Race race = benchmark.prepare(workspace, rows);
    try {
      return Harness.measure(race, rounds);
    } finally {
      race.cleanUp().close();
    }
  }

  /** The user's, or else the local warehouse through each of the driver's protocols. */
  private static List<Workspace> workspaces() {
    return Workspace.fromEnvironment(System.getenv())
        .map(List::of)
        .orElseGet(
            () ->
                Stream.of(Protocol.values())
                    .map(protocol -> Workspace.of(LocalWarehouse.shared(), protocol))
                    .toList());
  }
}
