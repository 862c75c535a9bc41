package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.Fault;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.support.processor.state.MemoryStateRepository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadByColumnTest extends ConsumerTestSupport {
  private static final String BY_N = "incremental=column&checkColumn=N";

  /** Each row is its value of n, a bar and a letter. */
  private static final String TIES =
      "query=SELECT * FROM VALUES (2,'d'), (1,'a'), (3,'e'), (1,'b'), (NULL,'x'), (3,'f'), (1,'c') AS v(n, s)&"
          + BY_N;

  @Test
  void rowsThatTieAreEachDeliveredOnceAcrossRestartsAndAnIdlePollCostsOneStatement()
      throws Exception {
    sql(
        "CREATE TABLE $T AS SELECT * FROM VALUES (5,'a'), (5,'b'), (5,'c'), (6,'d'), (7,'e'), (7,'f'), (7,'g') AS v(n, s)");
    String options = BY_N + "&maxRows=2";
    consume(options);
    assertThat(pollRows()).containsExactlyInAnyOrder("5|a", "5|b", "5|c");

    restartCamel();
    consume(options);
    assertThat(consumer.status().cursor()).isEqualTo("5");
    assertThat(pollRows()).containsExactlyInAnyOrder("6|d", "7|e", "7|f", "7|g");
    assertIdlePollCostsOneStatement();

    sql("ALTER TABLE $T ADD COLUMN t INT");
    sql("INSERT INTO $T VALUES (8, 'h', 1)");
    assertThat(pollRows()).containsExactly("8|h|1");

    sql("CREATE OR REPLACE TABLE $T AS SELECT 1 AS n");
    assertPollFails("has been replaced", "delete " + spool().toRealPath());
    sql("DROP TABLE $T");
    sql("CREATE TABLE $T AS SELECT 9 AS n");
    assertPollFails("has been replaced");
    assertThat(consumer.status().cursor()).isEqualTo("8");
  }

  @Conformance
  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void aFailedExchangeComesAgainWithTheRestOfItsValue(int rowsPerMessage) throws Exception {
    consume(TIES + "&rowsPerMessage=" + rowsPerMessage);
    AtomicInteger threes = new AtomicInteger();
    step =
        exchange -> {
          int seen = threes.addAndGet(text(exchange.getIn()).split("3\\|", -1).length - 1);
          exchange.setRollbackOnly(seen == 2);
        };

    assertPollFails("was rolled back");

    assertThat(consumer.status().cursor()).isEqualTo("2");
    assertThat(String.join(",", pollRows()).split(",")).containsExactlyInAnyOrder("3|e", "3|f");
    assertThat(poll()).isEmpty();
  }

  @Test
  void aTableThatHasNoDeltaHistoryIsReadAllTheSame() throws Exception {
    sql("CREATE TABLE $T (n INT) USING ICEBERG");
    sql("INSERT INTO $T VALUES (2), (1)");
    consume(BY_N);
    assertThat(pollRows()).containsExactly("1", "2");
    assertIdlePollCostsOneStatement();
  }

  @Test
  void aColumnThatIsAddedDuringTheFirstPollComesWithItsRows() throws Exception {
    sql("CREATE TABLE $T (n INT)");
    consume(BY_N);
    Fault bounds = warehouse.faults().onStatement("SELECT max").hold();
    var rows = CompletableFuture.supplyAsync(this::pollRows);
    bounds.awaitHit();

    sql("ALTER TABLE $T ADD COLUMN s STRING");
    sql("INSERT INTO $T VALUES (1, 'a')");
    bounds.release();

    assertThat(rows.get()).containsExactly("1|a");
  }

  @Test
  void aPollThatOutlivesAStopAndAStartDeliversNoMore() throws Exception {
    consume(TIES);
    step =
        exchange -> {
          step = later -> {};
          consumer.stop();
          consumer.start();
        };

    assertPollFails("its route has stopped");

    assertThat(received).hasSize(1);
    assertThat(poll()).hasSize(6);
  }

  @Test
  void aGracefulStopFinishesTheValueThatIsUnderWay() throws Exception {
    CountDownLatch begun = new CountDownLatch(1);
    step =
        exchange -> {
          begun.countDown();
          await().atMost(PATIENCE).until(() -> consumer != null && consumer.isSuspended());
        };
    consumeOnSchedule(TIES + "&initialDelay=0");
    begun.await();

    context.getRouteController().stopRoute("reader");

    assertThat(receivedRows()).containsExactlyInAnyOrder("1|a", "1|b", "1|c");
    step = exchange -> {};
    consume(TIES);
    assertThat(pollRows()).containsExactlyInAnyOrder("2|d", "3|e", "3|f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint(id - 2)                                           | -2                         | 1e0                         | 1
          CAST(id * 0.0000001 AS DECIMAL(38,9))                     | 0                          | .0000003                    | 0.000000300
          date_add(DATE'1582-10-08', int(id))                       | 1582-10-08                 | 1582-10-11                  | 1582-10-11
          timestamp_micros(id - 2)                                  | 1970-01-01 08:59:59.999998 | 1970-01-01T01:00:00.000001+01:00 | 1970-01-01T00:00:00.000001Z
          make_timestamp_ntz(2024, 3, 10, 2, int(id), 0)            | 2024-03-10 02:00           | 2024-03-10T02:03:00         | 2024-03-10T02:03
          """)
  void everyTypeOfColumnIsReadFromAboveItsStartToItsEnd(
      String value, String start, String end, String cursor) throws Exception {
    var repository = new MemoryStateRepository();
    context.getRegistry().bind("cursors", repository);
    consume(
        "query=SELECT id, %s AS n FROM range(6)&%s&startValue=%s&endValue=%s&maxRows=2&timeZone=Asia/Tokyo&stateRepository=#cursors&stateKey=k"
            .formatted(value, BY_N, start, end));

    assertThat(pollRows()).map(row -> row.charAt(0)).containsExactly('1', '2');
    assertThat(pollRows()).map(row -> row.charAt(0)).containsExactly('3');
    assertThat(poll()).isEmpty();
    assertThat(repository.getState("k")).contains("\"" + cursor + "\"");
    assertThat(spool()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          checkColumn=nope                       | it has no column `nope`. Set checkColumn to one of `i`, `d`
          checkColumn=s                          | its column `s` is of type STRING
          checkColumn=f                          | its column `f` is of type DOUBLE
          checkColumn=i&startValue=1.5           | startValue=1.5 is not a value of its column `i`
          checkColumn=i&startValue=2024-01-01    | Give one of type INT
          checkColumn=d&endValue=0.55            | endValue=0.55 is not a value of its column `d`
          """)
  void aColumnOrValueThatCannotBeUsedFailsThePoll(String options, String message) throws Exception {
    consume("query=SELECT 1 AS i, 0.5 AS d, '1' AS s, 1D AS f&incremental=column&" + options);
    assertPollFails(message);
    assertThat(received).isEmpty();
  }
}
