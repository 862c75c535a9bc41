package io.github.cameldelta.admit;

import io.github.cameldelta.api.MergeSource;
import java.util.List;

/** The options of an append that skips the records which its table already has. */
public record UniqueOptions(List<String> columns, MergeSource source) {}
