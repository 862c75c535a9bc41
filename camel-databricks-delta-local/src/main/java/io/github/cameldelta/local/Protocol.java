package io.github.cameldelta.local;

/** The two wire protocols of the Databricks JDBC driver. They report errors differently. */
public enum Protocol {
  /** The Statement Execution API: JSON over HTTP. */
  STATEMENT_EXECUTION,
  /** Thrift over HTTP. */
  THRIFT
}
