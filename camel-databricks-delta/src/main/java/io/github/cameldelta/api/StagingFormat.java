package io.github.cameldelta.api;

/** The format of staged files. */
public enum StagingFormat {
  /** The smallest, and the fastest to load. */
  PARQUET,
  /** Needs {@code org.apache.avro:avro}. */
  AVRO,
  /** Only COPY INTO can read it, so a MERGE goes through a scratch table. */
  CSV,
  /** Another name for {@link #CSV}. */
  DELIMITED
}
