package io.github.cameldelta.examples.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameldelta.examples.benchmarks.Benchmark.Contender;
import io.github.cameldelta.examples.benchmarks.Benchmark.Race;
import io.github.cameldelta.examples.benchmarks.Benchmark.Tally;
import io.github.cameldelta.examples.benchmarks.Harness.Spread;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HarnessTest {
  private static final Tally RIGHT = new Tally(2, 7);

  private final StringBuilder runs = new StringBuilder();

  private record Fixed(String name, Tally tally, StringBuilder runs) implements Contender {

    @Override
    public void run() {
      runs.append(name);
    }
  }

  private Race race(Tally second) {
    return new Race(RIGHT, List.of(new Fixed("a", RIGHT, runs), new Fixed("b", second, runs)));
  }

  @Test
  void contendersWarmUpAndThenTakeTurnsToStart() throws Exception {
    assertThat(Harness.measure(race(RIGHT), 3))
        .map(Harness.Figure::contender)
        .containsExactly("a", "b");
    assertThat(runs).hasToString("ab" + "ab" + "ba" + "ab");
  }

  @Test
  void aWrongChecksumGivesNoFigure() {
    assertThatThrownBy(() -> Harness.measure(race(new Tally(2, 8)), 1))
        .hasMessageContaining("b came to");
  }

  @Test
  void theMedianOfAnEvenNumberLiesBetweenTheMiddleTwo() {
    assertThat(Spread.of(new double[] {9, 1, 2, 4})).isEqualTo(new Spread(3, 1, 9));
    assertThat(Spread.of(new double[] {9, 1, 2})).isEqualTo(new Spread(2, 1, 9));
  }

  @Test
  void halfAWorkspaceIsRefused() {
    assertThat(Workspace.fromEnvironment(Map.of())).isEmpty();
    assertThatThrownBy(() -> Workspace.fromEnvironment(Map.of("DATABRICKS_TOKEN", "t")))
        .hasMessageContaining("Set both");
  }
}
