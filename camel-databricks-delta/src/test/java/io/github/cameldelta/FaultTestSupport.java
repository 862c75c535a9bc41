package io.github.cameldelta;

import io.github.cameldelta.api.LoadMode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** A table, and a way to load it in either mode. */
abstract class FaultTestSupport extends WarehouseTestSupport {
  /** Matches the statement that loads this test's table, in either mode. */
  final String load = "^(COPY|MERGE) INTO \\S*" + name;

  @BeforeEach
  void createTable() {
    sql("CREATE TABLE $T (id INT, v STRING)");
  }

  /** Staged files are kept, so that nothing but a fence can stop a late statement. */
  String uri(LoadMode mode, String options) {
    return uri(
        (mode == LoadMode.MERGE ? "mode=merge&keyColumns=id" : "mode=append")
            + "&purgeStagedFiles=false"
            + (options.isEmpty() ? "" : "&" + options));
  }

  static List<Map<String, Object>> one(int id, String value) {
    return List.of(row("id", id, "v", value));
  }

  /** What the table must hold after {@code 1|older} and then {@code 1|newer} were sent. */
  static List<String> olderThenNewer(LoadMode mode) {
    return mode == LoadMode.MERGE ? List.of("1|newer") : List.of("1|newer", "1|older");
  }
}
