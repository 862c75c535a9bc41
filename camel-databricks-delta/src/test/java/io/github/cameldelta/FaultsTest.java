package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.api.OutcomeUnknownException;
import io.github.cameldelta.local.Fault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultsTest extends WarehouseTestSupport {

  @BeforeEach
  void createTable() {
    sql("CREATE TABLE $T (id INT, v STRING)");
  }

  private void load(String options, String value) {
    send(uri(options), List.of(row("id", 1, "v", value)));
  }

  @Test
  void aCopyIsRetriedThroughEveryPassingFaultAndLoadsOnce() {
    List<Fault> faults =
        List.of(
            warehouse.faults().onStatement("^DESCRIBE").dropConnection(),
            warehouse.faults().onUpload(name).answer(503),
            warehouse.faults().onStatement("^COPY").fail("DELTA_METADATA_CHANGED", "2D521"),
            warehouse.faults().onStatement("^COPY").answer(502),
            warehouse.faults().onStatement("^COPY").commitAndLoseReply());

    load("", "once");

    assertThat(faults).allMatch(fault -> fault.hits() == 1);
    assertThat(rows()).containsExactly("1|once");
  }

  @Test
  void anOutcomeThatStaysUnknownHasItsOwnException() {
    var unused = warehouse.faults().onStatement("^COPY").always().hold();

    Exception failure =
        attempt(uri("queryTimeout=1s&retryMaxAttempts=1"), List.of(row("id", 1, "v", "a")))
            .getException();

    assertThat(failure)
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContaining("Cannot tell whether");
    context.stop();
    assertThat(warehouse.files(staging)).hasSize(1);
  }

  @Test
  void aMergeThatCommitsLateCannotUndoNewerRows() {
    String options = "mode=merge&keyColumns=id&purgeStagedFiles=false";
    Fault late = warehouse.faults().onStatement("^MERGE").commitLate();
    var unused = warehouse.faults().onDelete(name).answer(500);
    load(options, "older");
    load(options, "newer");

    late.release();

    assertThat(late.hits()).isOne();
    assertThat(rows()).containsExactly("1|newer");
  }

  @Test
  void deadSessionsAndRotatedTokensAreReplacedAtOnce() throws Exception {
    Path token = Files.writeString(directory.resolve("token"), warehouse.token() + "\n");
    // A retry with a pause would outlast the test's own time limit.
    String options =
        "token=file:"
            + token
            + "&retryInitialDelay=9m&retryMaxDelay=9m&"
            + s3("s3://staging/" + name);
    load(options, "a");

    warehouse.faults().expireSessions();
    load(options, "b");
    Files.writeString(token, warehouse.faults().expireToken());
    load(options, "c");

    assertThat(rows()).containsExactly("1|a", "1|b", "1|c");
  }

  @Test
  void aRuntimeWithoutDescribeAsJsonIsDescribedPlainly() {
    var unused =
        warehouse.faults().onStatement("AS JSON$").always().fail("PARSE_SYNTAX_ERROR", "42601");

    load("", "a");

    assertThat(rows()).containsExactly("1|a");
  }
}
