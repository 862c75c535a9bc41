package io.github.cameldelta.api;

/** What {@code truncateTarget}, {@code preSql} and {@code postSql} happen once for. */
public enum RunScope {
  /** From the first write after the endpoint starts to its clean stop. */
  ENDPOINT,
  /** Each exchange, even one with no records. */
  EXCHANGE
}
