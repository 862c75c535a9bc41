package io.github.cameldelta.change;

import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.Drift;
import io.github.cameldelta.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the changes of a batch have in common. Any difference in it cuts a batch.
 *
 * @param workspace the warehouse's host, with its port unless that is 443
 * @param fileBytes how much of a batch goes into one file. It is kept with the rows because a
 *     replay must name the same files, whatever the options are by then.
 * @param merge null to append
 */
public record BatchSpec(
    String workspace,
    TableName table,
    List<Column> columns,
    Drift drift,
    long fileBytes,
    @Nullable MergeRules merge) {}
