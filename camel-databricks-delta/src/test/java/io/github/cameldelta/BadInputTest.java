package io.github.cameldelta;

import static io.github.cameldelta.api.DatabricksDeltaConstants.ERROR_CODE;
import static io.github.cameldelta.api.DatabricksDeltaConstants.ERROR_MESSAGE;
import static io.github.cameldelta.api.DatabricksDeltaConstants.OPERATION;
import static io.github.cameldelta.api.DatabricksDeltaConstants.REJECTED_COUNT;
import static io.github.cameldelta.api.DatabricksDeltaConstants.ROW_COUNT;
import static io.github.cameldelta.api.DatabricksDeltaConstants.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.api.InvalidRecordException;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.local.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BadInputTest extends WarehouseTestSupport {
  private static final Map<String, Object> TOO_BIG = row("id", 5_000_000_000L);

  @Test
  void aBadExchangeLoadsNothingAndHarmsNoOther() {
    sql("CREATE TABLE $T (id INT)");
    String uri =
        uri("acknowledge=spool&dataDrift=true&maxNestingDepth=2&maxRecordBytes=1KB&maxColumns=2");
    send(uri, row("id", 1));

    assertThat(attempt(uri, List.of(row("id", 2, "extra", 1), TOO_BIG)).getException())
        .isInstanceOfSatisfying(
            InvalidRecordException.class,
            e ->
                assertThat(List.of(e.getCode(), e.getRecordNumber()))
                    .containsExactly(RecordErrorCode.INVALID_VALUE, 2L))
        .hasMessage(
            "Cannot load record 2 into %s: field `id` does not fit its INT column: the number is out of the type's range.",
            table);
    assertThat(attempt(uri, json("[{'id':3},\n{'id':4},\n{'id' 5}]")).getException())
        .isInstanceOf(InvalidRecordException.class)
        .hasMessageContaining("malformed on line 3: expected a colon");
    assertThat(attempt(uri, json("{'id':[[1]]}")).getException())
        .hasMessageContaining("maxNestingDepth");
    assertThat(attempt(uri, row("a", "x".repeat(2000))).getException())
        .hasMessageContaining("maxRecordBytes");
    assertThat(attempt(uri, row("a", 1, "b", 2)).getException()).hasMessageContaining("maxColumns");
    send(uri, row("id", 6));
    flush(uri);

    assertThat(rows()).containsExactly("1", "6");
  }

  @Test
  void aMissingTableOrColumnIsNamedAndNoticedOnceItIsThere() {
    assertThat(attempt(uri(""), List.of(row("id", 1))).getException())
        .hasMessageContainingAll(table, "does not exist", "autoCreateTable=true");
    assertThat(attempt(uri("autoCreateTable=true"), row("id", null)).getException())
        .hasMessageContaining("only nulls");
    sql("CREATE TABLE $T (id INT)");
    assertThat(attempt(uri(""), List.of(row("id", 1, "v", 2))).getException())
        .hasMessageContainingAll("`v`", "dataDrift=true");
    sql("ALTER TABLE $T ADD COLUMNS (v INT)");

    send(uri(""), List.of(row("id", 1, "v", 2)));

    assertThat(rows()).containsExactly("1|2");
  }

  @Test
  void aStreamOfBadRecordsDoesNotBecomeAStreamOfStatements() {
    for (int i = 0; i < 200; i++) {
      send(uri("ignoreMissingTable=true&" + ERRORS + "&onRecordError=fail"), row("id", i));
    }

    assertThat(rejected).hasSize(200);
    assertThat(count("DESCRIBE")).isLessThan(50);
  }

  @ParameterizedTest
  @EnumSource
  void aWrongTokenFailsAtOnceAndIsNotRepeated(Protocol wire) {
    component().getConfiguration().setJdbcUrl(warehouse.jdbcUrl(wire));

    // A retry would outlast the test's own time limit.
    Exchange failed =
        attempt(uri("token=wrong-secret&retryInitialDelay=9m&retryMaxDelay=9m"), row("id", 1));

    assertThat(failed.getException())
        .hasMessageContaining("refused the token")
        .hasMessageNotContaining("wrong-secret")
        .hasNoCause();
  }

  @Test
  void aMissingCatalogVolumeOrBucketIsNamed() {
    List<Object> body = List.of(row("id", 1));

    assertThat(attempt("databricks-delta:nowhere.s.t?autoCreateTable=true", body).getException())
        .hasMessageContainingAll("nowhere.s.t", "CATALOG_NOT_FOUND");
    assertThat(
            attempt(uri("autoCreateTable=true&stagingLocation=/Volumes/main/default/none"), body)
                .getException())
        .hasMessageContainingAll("stagingLocation /Volumes/main/default/none", "NOT_FOUND");
    assertThat(attempt(uri(s3("s3://no-such-bucket")), body).getException())
        .hasMessageContainingAll("stagingLocation s3://no-such-bucket", "Create the bucket");
  }

  @Test
  void errorEndpointGetsTheOriginalRecordAndItsFailureFailsTheExchange() throws Exception {
    sql("CREATE TABLE $T (id INT)");
    route(r -> r.from("direct:broken").throwException(new IOException("down")));
    String badLine = json("{'id':'x'}");

    Exchange sent =
        send(
            uri(ERRORS),
            List.of(row("id", 1), TOO_BIG, json("{'id':2}\n") + badLine),
            "trace",
            "abc");
    Exchange discarding = send(uri("onRecordError=discard"), List.of(TOO_BIG));
    Exchange failed = attempt(uri("errorEndpoint=direct:broken"), List.of(row("id", 3), TOO_BIG));

    assertThat(rows()).containsExactly("1", "2");
    assertThat(sent.getMessage().getHeaders())
        .containsEntry(ROW_COUNT, 2L)
        .containsEntry(REJECTED_COUNT, 2L);
    assertThat(discarding.getMessage().getHeaders())
        .containsEntry(ROW_COUNT, 0L)
        .containsEntry(REJECTED_COUNT, 1L);
    assertThat(failed.getException()).hasMessageContaining("errorEndpoint then failed");
    assertThat(rejected)
        .map(exchange -> exchange.getIn().getBody())
        .containsExactly(TOO_BIG, badLine);
    assertThat(rejected.get(1).getIn().getHeaders())
        .containsAllEntriesOf(
            Map.of(TABLE, table, OPERATION, "insert", ERROR_CODE, "INVALID_VALUE", "trace", "abc"));
    assertThat(rejected.get(1).getIn().getHeader(ERROR_MESSAGE, String.class))
        .contains("record 4 (line 2)");
    assertThat(spool().resolve("rejects")).doesNotExist();
  }

  @Test
  void theRejectsFileCanBeSentInAgain() throws Exception {
    sql("CREATE TABLE $T (id INT)");
    send(uri("onRecordError=send"), List.of(row("id", 1, "v", "a"), TOO_BIG));
    sql("ALTER TABLE $T ADD COLUMNS (v STRING)");
    Path file;
    try (Stream<Path> files = Files.list(spool().resolve("rejects"))) {
      file = files.findFirst().orElseThrow();
    }

    send("databricks-delta:*?onRecordError=send", file.toFile());

    assertThat(rows()).containsExactly("1|a");
    assertThat(Files.readAllLines(file))
        .hasSize(3)
        .last()
        .asString()
        .contains(json("'record':{'id':5000000000}"));
  }

  @Test
  void stopFailsTheExchangeAndStopsItsRoute() throws Exception {
    route(r -> r.from("direct:in").routeId("in").to(uri("onRecordError=stop")));

    assertThat(attempt("direct:in", row("id", 1)).getException())
        .isInstanceOf(InvalidRecordException.class);

    eventually(
        () -> assertThat(context.getRouteController().getRouteStatus("in").isStopped()).isTrue());
  }

  @Test
  void aRedeliveryOfASpentIteratorFailsRatherThanLoadTheRest() throws Exception {
    sql("CREATE TABLE $T (id INT)");
    route(
        r -> {
          r.errorHandler(r.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0));
          r.from("direct:in").to(uri(""));
        });

    Exchange failed = attempt("direct:in", List.of(TOO_BIG, row("id", 1)).iterator());

    assertThat(failed.getException()).hasMessageContaining("is used up");
    assertThat(count("COPY")).isZero();
  }

  @Test
  void aRowThatTheTableRefusesFailsItsExchangeWithoutShowingItsValue() {
    sql("CREATE TABLE $T (id INT)");
    sql("ALTER TABLE $T ADD CONSTRAINT positive CHECK (id > 0)");

    Exchange failed = attempt(uri(""), List.of(row("id", 1), row("id", -424242)));

    assertThat(failed.getException())
        .hasMessageContaining("CHECK constraint positive")
        .hasMessageNotContaining("424242");
    assertThat(rows()).isEmpty();
  }
}
