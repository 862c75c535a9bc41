package io.github.cameldelta.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The quick start loads files from vega-datasets, and another Delta reader checks every cell. */
class RealDataIT {
  private static final String TOOLS = "system-tests/target/tools/";
  private static final String MOVIES = TOOLS + "node_modules/vega-datasets/data/movies.json";
  private static final String FLIGHTS = TOOLS + "node_modules/vega-datasets/data/flights-200k.json";

  @TempDir Path directory;

  @Test
  void everyCellOfTheMoviesArrivesAndOneChangedCellWouldShow() throws Exception {
    String original = Files.readString(Command.ROOT.resolve(MOVIES));

    String output = load("-Dfile=" + MOVIES, "-Dtable=cinema.films");

    assertThat(output).contains("Rows in cinema.films: 3201.");
    assertThat(compare(MOVIES, output).successfulOutput())
        .contains("equal: 3201 rows, 51216 cells");
    assertThat(Files.readString(Command.ROOT.resolve(MOVIES))).isEqualTo(original);

    Path changed = directory.resolve("changed.json");
    Files.writeString(changed, original.replaceFirst("146083", "146084"));
    Command comparison = compare(changed.toString(), output);
    assertThat(comparison.output()).contains("1 only in the file, 1 only in the table");
    assertThat(comparison.exitCode()).isOne();
  }

  @Test
  void everyCellOfTheFlightsArrives() throws Exception {
    String output = load("-Dfile=" + FLIGHTS, "-Dtable=");

    assertThat(output).contains("Rows in flights_200k: 200000.");
    assertThat(compare(FLIGHTS, output).successfulOutput())
        .contains("equal: 200000 rows, 600000 cells");
  }

  private String load(String file, String table) throws Exception {
    return Command.quickStart(Map.of(), file, table, "-Ddata=" + directory.resolve("warehouse"))
        .successfulOutput();
  }

  private static Command compare(String file, String quickStartOutput) throws Exception {
    Matcher location = Pattern.compile("The Delta table is at (.+)").matcher(quickStartOutput);
    assertThat(location.find()).as("the output names the table's location").isTrue();
    return Command.run(
        Command.ROOT.resolve(TOOLS + "deltalake/bin/python").toString(),
        "system-tests/src/test/python/compare_cells.py",
        file,
        location.group(1));
  }
}
