package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.server.sql.SqlError;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One statement, from its submission until its client closes it. */
public final class Execution {
  /** The driver can neither cancel nor time out while it waits, so no reply is held for long. */
  public static final Duration USUAL_WAIT = Duration.ofSeconds(1);

  private final UUID id;
  private final Session session;
  private final Consumer<Outcome> onEnd;
  private final CompletableFuture<Outcome> end = new CompletableFuture<>();

  Execution(UUID id, Session session, Consumer<Outcome> onEnd) {
    this.id = id;
    this.session = session;
    this.onEnd = onEnd;
  }

  public UUID id() {
    return id;
  }

  public Session session() {
    return session;
  }

  /** Waits for the statement to end, but no longer than this. */
  public Outcome await(Duration patience) {
    return end.copy()
        .completeOnTimeout(Outcome.RUNNING, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** The rows of a statement that has succeeded. */
  public Result result() {
    Outcome outcome = end.getNow(Outcome.RUNNING);
    Result result = outcome.result();
    if (result == null) {
      throw SqlError.invalidValue(
          "The statement %s has no result: it is %s.".formatted(id, outcome.state()));
    }
    return result;
  }

  /** Stops its Spark jobs. A write that has finished them all may still commit. */
  public void cancel() {
    abort(Outcome.CANCELED);
  }

  void close() {
    cancel();
    end.join().discardResult();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The timer is only a trigger.
  void failAfter(Duration timeout) {
    var timedOut =
        Outcome.of(
            new SqlError(
                "QUERY_EXECUTION_TIMEOUT_EXCEEDED",
                "57KD0",
                "The statement was stopped at its time limit of %s seconds."
                    .formatted(timeout.toSeconds())));
    end.copy()
        .completeOnTimeout(timedOut, timeout.toSeconds(), TimeUnit.SECONDS)
        .thenAccept(this::abort);
  }

  boolean hasEnded() {
    return end.isDone();
  }

  /** The first outcome stands. Says whether this was it. */
  synchronized boolean finish(Outcome outcome) {
    if (end.isDone()) {
      return false;
    }
    onEnd.accept(outcome);
    return end.complete(outcome);
  }

  private void abort(Outcome outcome) {
    if (finish(outcome)) {
      session.spark().sparkContext().cancelJobGroupAndFutureJobs(id.toString());
    }
  }
}
