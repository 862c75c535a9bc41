package io.github.cameldelta.api;

/** What is done about a source's schema change or truncate. */
public enum EventAction {
  /** The table follows it. */
  APPLY,
  /** It is skipped. */
  IGNORE,
  /** The exchange fails, and the route that it came from is stopped. */
  HALT
}
