package io.github.cameldelta.api;

/** What a MERGE reads its changes from. */
public enum MergeSource {
  /** The staged file itself: one statement. */
  FILES,
  /** A scratch table that the file is first copied into: four statements. */
  TABLE
}
