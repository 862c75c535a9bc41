package io.github.cameldelta.lane;

import static io.github.cameldelta.lane.LaneRig.APPEND;
import static io.github.cameldelta.lane.LaneRig.INTERVAL;
import static io.github.cameldelta.lane.LaneRig.MERGE;
import static io.github.cameldelta.lane.LaneRig.POISON;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameldelta.api.BackPressureException;
import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.OutcomeUnknownException;
import io.github.cameldelta.lane.LoadException.Kind;
import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaneTest {
  @TempDir Path root;
  private LaneRig rig;

  @BeforeEach
  void start() {
    rig = new LaneRig(root);
    rig.start(3, 1000, 10_000);
  }

  @AfterEach
  void stop() {
    rig.stop();
  }

  private void restart() {
    rig.stop();
    rig.start(3, 1000, 10_000);
  }

  private void failNext(int times, Kind kind) {
    rig.failures.addAll(Collections.nCopies(times, kind));
  }

  private static void assertFailed(CompletableFuture<?> exchange, Class<?> type, String message) {
    assertThat(exchange).isCompletedExceptionally();
    assertThatThrownBy(exchange::join)
        .cause()
        .isExactlyInstanceOf(type)
        .hasMessageContaining(message);
  }

  @Test
  void aSpooledBatchClosesAtItsSizeOrItsInterval() {
    for (long row = 1; row <= 4; row++) {
      rig.spool(row);
    }
    rig.pass(INTERVAL.minusMillis(1));
    assertThat(rig.commits).hasToString("[[1, 2, 3]]");

    rig.pass(ofSeconds(1));
    assertThat(rig.commits).hasToString("[[1, 2, 3], [4]]");
    assertThat(rig.stagedFiles).isEmpty();
  }

  @Test
  void aSpooledBatchClosesAtItsBytes() {
    rig.outlet = rig.newOutlet(100, 2 * rig.rows(1).byteCount());
    rig.spool(1);
    rig.spool(2);
    rig.spool(3);
    rig.pass(ZERO);

    assertThat(rig.commits).hasToString("[[1, 2]]");
  }

  @Test
  void rowsThatArriveDuringALoadShareTheNextCommit() {
    List<CompletableFuture<?>> later = new ArrayList<>();
    rig.duringLoad =
        () -> later.addAll(List.of(rig.commit(APPEND, 2), rig.commit(APPEND, 3, 4, 5, 6)));
    CompletableFuture<?> first = rig.commit(APPEND, 1);
    assertThat(first).isNotDone();

    rig.pass(ZERO);

    assertThat(rig.commits).hasToString("[[1], [2, 3, 4, 5, 6]]");
    assertThat(later).allSatisfy(exchange -> assertThat(exchange).isCompleted());
  }

  @Test
  void aWaitingExchangeOrAnotherSpecClosesTheBatchesBeforeIt() {
    rig.spool(1);
    var waiting = List.of(rig.commit(APPEND, 2), rig.commit(MERGE, 3));
    rig.spool(4);
    rig.pass(ZERO);

    assertThat(rig.commits).hasToString("[[1], [2], [3]]");
    assertThat(waiting).allSatisfy(exchange -> assertThat(exchange).isCompleted());
  }

  @Test
  void theNextBatchIsStagedWhileThisOneLoads() {
    List<Integer> staged = new ArrayList<>();
    rig.duringLoad =
        () -> {
          rig.spool(4, 5, 6);
          rig.pass(ZERO);
          staged.add(rig.stagedFiles.size());
        };
    rig.spool(1, 2, 3);
    rig.pass(ZERO);

    assertThat(staged).containsExactly(2);
    assertThat(rig.commits).hasToString("[[1, 2, 3], [4, 5, 6]]");
  }

  @Test
  void aFlushCompletesWhenEverythingSentSoFarIsCommitted() {
    rig.spool(1);
    CompletableFuture<?> flush = rig.flush();
    assertThat(flush).isNotDone();

    rig.pass(ZERO);

    assertThat(flush).isCompleted();
    assertThat(rig.commits).hasToString("[[1]]");
  }

  @Test
  void retriesBackOffAndKeepTheLoadsName() {
    failNext(2, Kind.UNKNOWN_OUTCOME);
    CompletableFuture<?> exchange = rig.commit(APPEND, 1);

    rig.pass(ofSeconds(29));
    assertThat(exchange).isNotDone();
    rig.pass(ofSeconds(1));
    assertThat(exchange).isCompleted();
    assertThat(rig.commits).hasToString("[[1]]");
  }

  @Test
  void anOutcomeThatStaysUnknownIsReportedAsSuchAndKeepsItsFile() {
    failNext(1, Kind.UNKNOWN_OUTCOME);
    failNext(1, Kind.FATAL);
    CompletableFuture<?> exchange = rig.commit(APPEND, 1);
    rig.pass(INTERVAL);

    assertFailed(exchange, OutcomeUnknownException.class, "Cannot tell whether");
    assertThat(rig.stagedFiles).hasSize(1);

    rig.duringLoad =
        () -> assertThat(rig.stagedFiles).as("it is fenced before the next load").hasSize(1);
    CompletableFuture<?> next = rig.commit(APPEND, 2);
    rig.pass(ZERO);
    assertThat(next).isCompleted();
  }

  @Test
  void aWaitingExchangeFailsAfterItsAttemptsAndTheLaneGoesOn() {
    failNext(3, Kind.PASSING);
    CompletableFuture<?> first = rig.commit(APPEND, 1);
    rig.pass(ZERO);
    CompletableFuture<?> second = rig.commit(APPEND, 2);
    rig.pass(INTERVAL);

    assertFailed(first, DatabricksDeltaException.class, "it failed as PASSING");
    assertThat(second).isCompleted();
    assertThat(rig.stagedFiles).isEmpty();
  }

  @Test
  void conflictsAreNotAttemptsButEndAtTheTotalTimeout() {
    failNext(8, Kind.CONFLICT);
    CompletableFuture<?> patient = rig.commit(APPEND, 1);
    rig.pass(ofHours(1));
    failNext(100_000, Kind.CONFLICT);
    CompletableFuture<?> hopeless = rig.commit(APPEND, 2);
    rig.pass(ofHours(1));

    assertThat(patient).isCompleted();
    assertFailed(hopeless, DatabricksDeltaException.class, "CONFLICT");
  }

  @Test
  void aLostSessionIsReplacedAtOnce() {
    failNext(1, Kind.SESSION_REPLACED);
    CompletableFuture<?> exchange = rig.commit(APPEND, 1);
    rig.pass(ZERO);

    assertThat(exchange).isCompleted();
  }

  @Test
  void aRowThatTheTableRefusesFailsOnlyItsOwnExchange() {
    var exchanges =
        List.of(
            rig.commit(APPEND, 1),
            rig.commit(APPEND, 2, POISON),
            rig.commit(APPEND, 3),
            rig.commit(APPEND, 4));
    rig.pass(ZERO);

    assertFailed(exchanges.get(1), DatabricksDeltaException.class, "REFUSED_ROWS");
    assertThat(exchanges).filteredOn(CompletableFuture::isCompletedExceptionally).hasSize(1);
    assertThat(rig.commits).hasToString("[[1], [3, 4]]");
  }

  @Test
  void inMergeModeNothingOvertakesAFailedExchange() {
    var exchanges = List.of(rig.commit(MERGE, 1), rig.commit(MERGE, POISON), rig.commit(MERGE, 3));
    rig.pass(ZERO);

    assertFailed(
        exchanges.get(2), DatabricksDeltaException.class, "rows sent earlier must load first");
    assertThat(rig.commits).hasToString("[[1]]");
  }

  @Test
  void acknowledgedRowsAreRetriedForAsLongAsItTakes() {
    failNext(50, Kind.PASSING);
    rig.spool(1, 2, 3);
    CompletableFuture<?> behind = rig.commit(APPEND, 4);
    rig.spool(5);
    rig.pass(ofHours(1));

    assertFailed(behind, DatabricksDeltaException.class, "rows sent earlier must load first");
    assertThat(rig.commits).hasToString("[[1, 2, 3], [5]]");
  }

  @Test
  void aFatalErrorStopsTheTableUntilARetrySucceeds() {
    failNext(2, Kind.FATAL);
    rig.spool(1, 2, 3);
    rig.pass(ZERO);
    assertThatThrownBy(() -> rig.spool(4))
        .hasMessageContainingAll("is stopped", "it failed as FATAL");

    rig.pass(ofSeconds(30));
    rig.spool(5);
    rig.pass(INTERVAL);
    assertThat(rig.commits).hasToString("[[1, 2, 3], [5]]");
  }

  @Test
  void anExchangeBehindAStatementThatHangsHasADeadline() {
    List<CompletableFuture<?>> behind = new ArrayList<>();
    rig.duringLoad =
        () -> {
          behind.addAll(List.of(rig.commit(APPEND, 4), rig.flush()));
          rig.pass(ofHours(1));
        };
    rig.spool(1, 2, 3);
    rig.pass(ZERO);

    behind.forEach(
        exchange -> assertFailed(exchange, BackPressureException.class, "behind earlier loads"));
    assertThat(rig.commits).hasToString("[[1, 2, 3]]");
  }

  @Test
  void aRestartLoadsWhatWasLeftFirstAndOnlyOnce() {
    failNext(1, Kind.UNKNOWN_OUTCOME);
    rig.spool(1, 2, 3);
    rig.spool(4);
    CompletableFuture<?> waiting = rig.commit(APPEND, 5);
    rig.pass(ZERO);

    restart();
    rig.spool(6);
    rig.pass(INTERVAL);

    assertFailed(waiting, DatabricksDeltaException.class, "the endpoint stopped");
    assertThat(rig.commits).hasToString("[[1, 2, 3], [4], [6]]");
  }

  @Test
  void spooledRowsOutliveTheirEndpointIfAnotherServesTheTable() {
    Outlet first = rig.outlet;
    rig.spool(1);
    rig.outlet = rig.newOutlet(3, 1000);
    rig.spool(2);
    rig.lanes.close(first);
    rig.pass(INTERVAL);

    assertThat(rig.commits).hasToString("[[1], [2]]");
  }

  @Test
  void aLoadWhoseEndpointStopsUnderItIsNotRunAgainBesideIt() {
    Outlet first = rig.outlet;
    rig.spool(1, 2, 3);
    rig.outlet = rig.newOutlet(3, 1000);
    rig.spool(4, 5, 6);
    List<Object> meanwhile = new ArrayList<>();
    rig.duringLoad =
        () -> {
          rig.lanes.close(first);
          rig.pass(ZERO);
          meanwhile.addAll(rig.commits);
        };
    rig.pass(ZERO);

    assertThat(meanwhile).isEmpty();
    assertThat(rig.commits).hasToString("[[1, 2, 3], [4, 5, 6]]");
  }

  @Test
  void spooledRowsThatOneEndpointMayNotLoadAreOfferedToTheOthers() {
    rig.spool(1, 2, 3);
    rig.lanes.open(LaneRig.KEY, rig.newOutlet(3, 1000));
    failNext(1, Kind.FATAL);
    rig.pass(ZERO);

    assertThat(rig.commits).hasToString("[[1, 2, 3]]");
  }

  @Test
  void aTableThatEveryEndpointFailsOnStillBacksOff() {
    rig.spool(1, 2, 3);
    rig.lanes.open(LaneRig.KEY, rig.newOutlet(3, 1000));
    failNext(4, Kind.FATAL);
    rig.pass(ofSeconds(1));
    rig.lanes.close(rig.newOutlet(3, 1000));
    rig.pass(ofSeconds(1));
    assertThat(rig.failures).hasSize(2);

    rig.pass(ofHours(1));
    assertThat(rig.commits).hasToString("[[1, 2, 3]]");
  }

  @Test
  void inMergeModeNothingOvertakesAnExchangeThatWaitedTooLong() {
    List<CompletableFuture<?>> behind = new ArrayList<>();
    rig.duringLoad =
        () -> {
          behind.add(rig.commit(MERGE, 2));
          rig.pass(ofSeconds(590));
          rig.outlet = rig.newOutlet(3, 1000);
          behind.add(rig.commit(MERGE, 3));
          rig.pass(ofSeconds(20));
        };
    var unused = rig.commit(MERGE, 1);
    rig.pass(ZERO);

    assertFailed(
        behind.get(1), DatabricksDeltaException.class, "rows sent earlier must load first");
    assertThat(rig.commits).hasToString("[[1]]");
  }

  @Test
  void inARollingRestartTheOldProcesssRowsStillComeFirst() {
    rig.spool(1);
    LaneRig successor = new LaneRig(root);
    successor.start(3, 1000, 10_000);
    assertThatThrownBy(() -> successor.commit(MERGE, 2).join())
        .hasMessageContaining("another process has earlier changes");

    rig.stop();
    successor.pass(INTERVAL);
    assertThat(successor.commits).hasToString("[[1]]");
    var unused = successor.commit(MERGE, 2);
    successor.pass(ZERO);
    successor.stop();

    assertThat(successor.commits).hasToString("[[1], [2]]");
  }

  @Test
  void aSecondOwnerOfTheSpoolIsRefused() {
    rig.spool(1);
    LaneRig other = new LaneRig(root);
    other.start(3, 1000, 10_000);

    assertThatThrownBy(() -> other.spool(2)).hasMessageContaining("its own spoolDirectory");
    other.pass(INTERVAL);
    assertThat(other.commits).isEmpty();
  }

  @Test
  void aFullTableHoldsItsCallersBackButLeavesRoomForOthers() {
    long row = rig.rows(1).byteCount();
    rig.stop();
    rig.start(100, 1000, 4 * row);
    rig.spool(1, 2);

    assertThatThrownBy(() -> rig.lane().awaitRoom(rig.outlet, APPEND, row))
        .isInstanceOf(BackPressureException.class)
        .hasMessageContainingAll("2 rows", "spoolMaxBytes");
    rig.lanes
        .open(new TableKey("host", TableName.parse("c.s.other")), rig.outlet)
        .awaitRoom(rig.outlet, APPEND, row);
    rig.pass(ZERO);
    rig.lane().awaitRoom(rig.outlet, APPEND, row);
    assertThat(rig.commits).hasToString("[[1, 2]]");
  }
}
