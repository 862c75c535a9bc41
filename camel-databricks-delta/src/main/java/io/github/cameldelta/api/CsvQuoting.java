package io.github.cameldelta.api;

/** How a staged CSV file protects its values. Each way keeps them all unchanged. */
public enum CsvQuoting {
  /** Every value is in quotes, and a quote within it is doubled. */
  QUOTED,
  /** As {@link #BOTH}, but only for the values that need it. */
  ESCAPED,
  /** Every value is in quotes, and a quote or an escape within it follows an escape. */
  BOTH
}
