package io.github.cameldelta.local.server.fault;

/** What a fault does. Only the first two make sense for a target other than a statement. */
public enum Effect {
  DROP_CONNECTION,
  ANSWER,
  FAIL,
  COMMIT_AND_LOSE_REPLY,
  COMMIT_LATE,
  HOLD,
  DELAY
}
