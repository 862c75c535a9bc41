package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.server.sql.SqlError;
import org.jspecify.annotations.Nullable;

/** Where a statement stands. Only a success has a result, and only a failure an error. */
public record Outcome(State state, @Nullable Result result, @Nullable SqlError error) {
  static final Outcome RUNNING = new Outcome(State.RUNNING, null, null);
  static final Outcome CANCELED = new Outcome(State.CANCELED, null, null);

  /** Named as in the Statement Execution API. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELED
  }

  static Outcome of(Result result) {
    return new Outcome(State.SUCCEEDED, result, null);
  }

  static Outcome of(SqlError error) {
    return new Outcome(State.FAILED, null, error);
  }

  void discardResult() {
    if (result != null) {
      result.discard();
    }
  }
}
