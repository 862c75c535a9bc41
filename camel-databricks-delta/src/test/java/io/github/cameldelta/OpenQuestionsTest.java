package io.github.cameldelta;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What Databricks' documentation leaves open. Each test asserts what the component relies on. Where
 * it would work either way, the answer goes to {@code target/conformance-answers.txt}.
 */
@Conformance
@Tag("slow")
class OpenQuestionsTest extends WarehouseTestSupport {
  private static final Path ANSWERS = Path.of("target", "conformance-answers.txt");

  @BeforeAll
  static void forgetEarlierAnswers() throws IOException {
    Files.deleteIfExists(ANSWERS);
  }

  private static void answer(String question, Object answer) throws IOException {
    Files.writeString(ANSWERS, question + " " + answer + "\n", CREATE, APPEND);
  }

  /** "ok", or the error's class and state. */
  private String outcomeOf(String statement) {
    try {
      sql(statement);
      return "ok";
    } catch (IllegalStateException e) {
      Matcher error =
          Pattern.compile("(?s)\\[([A-Z][A-Z_.]+)](?:.*?SQLSTATE: (\\w{5}))?")
              .matcher(e.getMessage());
      return error.find() ? error.group(1) + " " + error.group(2) : "an error without a class";
    }
  }

  /**
   * Loads the rows, and leaves their file for the test's own statements, with columns c0, c1 and so
   * on.
   */
  private void loadAndKeepFile(String format, Object rows) {
    send(uri("autoCreateTable=true&purgeStagedFiles=false&stagingFormat=" + format), rows);
  }

  private String copy(String select, String format) {
    return "COPY INTO $T FROM (SELECT %s FROM '%s') FILEFORMAT = %s"
        .formatted(select, staging, format);
  }

  @Test
  void aFileLoadsOnceAndTheTableMayRememberItAfterItIsEmptied() throws IOException {
    loadAndKeepFile("parquet", List.of(row("id", 1)));
    sql(copy("c0 AS id", "PARQUET"));
    assertThat(rows()).containsExactly("1");

    for (String emptying : List.of("TRUNCATE TABLE $T", "CREATE OR REPLACE TABLE $T (id INT)")) {
      sql(emptying);
      sql(copy("c0 AS id", "PARQUET"));
      answer("Does a file load again after " + emptying + "?", !rows().isEmpty());
    }
    send(uri(""), List.of(row("id", 2)));
    assertThat(rows()).contains("2");
  }

  @Test
  void copyIntoFillsTheColumnsThatItIsNotGiven() {
    sql(
        "CREATE TABLE $T (id INT, note STRING, kind STRING DEFAULT 'plain') TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported')");

    send(uri("ignoreColumns=note,kind"), List.of(row("id", 1)));

    assertThat(rows()).containsExactly("1|NULL|plain");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro"})
  void typesLoadWithOurCastsAndMayWithout(String format) throws IOException {
    loadAndKeepFile(
        format, List.of(row("a", (short) 1, "b", new BigDecimal("1.5"), "c", Instant.EPOCH)));
    assertThat(sql("SELECT a, b = 1.5, unix_micros(c) FROM $T")).containsExactly("1|true|0");

    for (String column : List.of("c0 AS a", "c1 AS b", "c2 AS c")) {
      answer(
          "%s, %s of SMALLINT, DECIMAL, TIMESTAMP, with no cast?".formatted(format, column),
          outcomeOf(copy(column, format) + " COPY_OPTIONS ('force' = 'true')"));
    }
  }

  @Test
  void inlineCredentialsAreForCopyIntoOnly() throws IOException {
    String location = System.getenv("DATABRICKS_TEST_S3");
    assumeTrue(location != null, "DATABRICKS_TEST_S3 names no S3 location of yours");
    sql("CREATE TABLE $T (id INT)");
    String keys = "WITH (CREDENTIAL (AWS_ACCESS_KEY = 'made-up', AWS_SECRET_KEY = 'made-up'%s))";
    String copy = "COPY INTO $T FROM '" + location + "' " + keys + " FILEFORMAT = PARQUET";

    answer("Made-up keys with no session token?", outcomeOf(copy.formatted("")));
    assertThat(outcomeOf(copy.formatted(", AWS_SESSION_TOKEN = 'made-up'")))
        .doesNotContain("PARSE_SYNTAX_ERROR", "CREDENTIALS_REQUIRED");
    answer(
        "The same clause in a query?",
        outcomeOf(
            "SELECT * FROM parquet.`"
                + location
                + "` "
                + keys.formatted(", AWS_SESSION_TOKEN = 'made-up'")));
  }

  @Test
  void aSessionIsStrictAndInUtcAndMayRefuseSparksSettings() throws IOException {
    assertThat(sql("SELECT current_timezone()")).singleElement().asString().endsWith("UTC");
    assertThat(outcomeOf("SELECT CAST('x' AS INT)")).startsWith("CAST_INVALID_INPUT");

    for (String setting : List.of("write.txnAppId", "commitInfo.userMetadata")) {
      answer(
          "SET " + setting + "?", outcomeOf("SET spark.databricks.delta." + setting + " = camel"));
      outcomeOf("RESET spark.databricks.delta." + setting);
    }
  }

  @Test
  void aNullKeyMatchesAndMayCostMoreFiles() throws IOException {
    sql("CREATE TABLE $T (id BIGINT, v STRING)");
    sql("INSERT INTO $T SELECT nullif(id, 0), 'old' FROM range(0, 400, 1, 4)");

    for (Long other : Arrays.asList(2L, null)) {
      send(
          uri("mode=merge&keyColumns=id"),
          List.of(row("id", 1, "v", "new"), row("id", other, "v", "new")));
      answer(
          "The metrics of a MERGE with " + (other == null ? "<=>" : "=") + "?",
          sql("DESCRIBE HISTORY $T LIMIT 1")
              .get(0)
              .replaceFirst(".*(\\{[^{]*numTargetRows[^}]*}).*", "$1"));
    }

    assertThat(sql("SELECT id FROM $T WHERE v = 'new' ORDER BY id"))
        .containsExactly("NULL", "1", "2");
    assertThat(sql("SELECT count(*) FROM $T")).containsExactly("400");
  }

  @Test
  void errorsHaveTheClassesAndStatesThatWeSortThemBy() {
    assertThat(outcomeOf("SELECT * FROM $T")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND 42P01");
    sql("CREATE TABLE $T (id INT NOT NULL, v VARCHAR(1))");
    sql("ALTER TABLE $T ADD CONSTRAINT positive CHECK (coalesce(id, 1) > 0)");

    Map.of(
            "CREATE TABLE $T (id INT)", "TABLE_OR_VIEW_ALREADY_EXISTS",
            "ALTER TABLE $T ADD COLUMNS (id INT)", "_ALREADY_EXIST",
            "SELECT nothing FROM $T", "UNRESOLVED_COLUMN",
            "INSERT INTO $T VALUES (NULL, 'a')", "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
            "INSERT INTO $T VALUES (0, 'a')", "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES",
            "INSERT INTO $T VALUES (1, 'ab')", "EXCEED_")
        .forEach(
            (statement, errorClass) ->
                assertThat(outcomeOf(statement)).as(statement).contains(errorClass));
  }

  @Test
  void csvKeepsNullEmptyTextAndLineBreaksApart() {
    send(
        uri("autoCreateTable=true&stagingFormat=csv"),
        List.of(row("id", 1, "v", null), row("id", 2, "v", ""), row("id", 3, "v", "a\r\nb")));

    assertThat(sql("SELECT hex(v) FROM $T ORDER BY id")).containsExactly("NULL", "", "610D0A62");
  }

  /**
   * No client can bring a 503 about. The driver resends after one, so a repeat must be harmless.
   */
  @Test
  void aMergeThatIsRunAgainChangesNothing() {
    List<Map<String, Object>> changes = List.of(row("id", 1, "v", "a"), row("id", 2, "v", "b"));
    send(uri("mode=merge&keyColumns=id&autoCreateTable=true"), changes);
    send(uri("mode=merge&keyColumns=id"), changes);

    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void copyIntoLoadsAnIcebergTable() {
    send(uri("autoCreateTable=true&tableFormat=iceberg"), List.of(row("id", 1)));

    assertThat(rows()).containsExactly("1");
  }

  @Test
  void generatedAndIdentityColumnsAreRecognised() {
    sql(
        "CREATE TABLE $T (n INT, twice INT GENERATED ALWAYS AS (n * 2), id BIGINT GENERATED ALWAYS AS IDENTITY)");

    send(uri(""), List.of(row("n", 2)));

    assertThat(sql("SELECT n, twice, id IS NOT NULL FROM $T")).containsExactly("2|4|true");
    assertThat(attempt(uri(""), List.of(row("n", 1, "id", 5))).getException())
        .hasMessageContaining("the warehouse generates that column");
  }
}
