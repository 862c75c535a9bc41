package io.github.cameldelta.source;

/** How large and how deep one JSON record may be. */
public record JsonLimits(long maxRecordBytes, int maxNestingDepth) {}
