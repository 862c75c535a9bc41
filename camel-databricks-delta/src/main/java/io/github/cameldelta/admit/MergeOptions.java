package io.github.cameldelta.admit;

import io.github.cameldelta.api.MergeSource;
import io.github.cameldelta.api.UpdateMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code mode=merge}. Without {@code keyColumns}, records or the table name them.
 */
public record MergeOptions(
    List<String> keyColumns,
    UpdateMode updateMode,
    boolean partialUpdates,
    @Nullable String sequenceColumn,
    @Nullable String softDeleteColumn,
    MergeSource source) {}
