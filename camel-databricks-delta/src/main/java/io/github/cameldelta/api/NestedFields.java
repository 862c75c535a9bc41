package io.github.cameldelta.api;

/** What becomes of a map or a list that has no STRUCT, ARRAY, MAP or VARIANT column to go to. */
public enum NestedFields {
  /** It is an invalid value. */
  REJECT,
  /** It is JSON text in a STRING column. */
  JSON,
  /** It gets a VARIANT column. */
  VARIANT,
  /** A map gets a STRUCT column, and a list an ARRAY column. */
  STRUCT,
  /** Each field of a map gets a column, such as {@code address_city}. A list is JSON text. */
  FLATTEN
}
