package io.github.cameldelta.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.sql.TableStatements;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.StagedColumn;
import io.github.cameldelta.table.TableName;
import io.github.cameldelta.warehouse.Warehouse;
import io.github.cameldelta.warehouse.WarehouseException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tables of {@code mergeSource=table}: one for each attempt, beside the table that it feeds.
 */
final class ScratchTables {
  private static final Logger LOG = LoggerFactory.getLogger(ScratchTables.class);
  private static final String PREFIX = "camel_scratch_";

  /** The load's mark, then when the attempt began. */
  private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{32}_(\\d{13})");

  // Longer than a warehouse lets a statement run, so that nobody can still be using it.
  private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

  private final Warehouse warehouse;
  private final StagedFiles files;
  private final AtomicLong lastAttempt = new AtomicLong();
  private final Set<List<String>> sweptSchemas = ConcurrentHashMap.newKeySet();

  ScratchTables(Warehouse warehouse, StagedFiles files) {
    this.files = files;
    this.warehouse = warehouse;
  }

  /** Copies the plan's file into a new table, hands that to {@code use}, and drops it. */
  <T> T through(
      TableName target, LoadPlan plan, List<StagedColumn> columns, Function<TableName, T> use) {

    sweepOnce(target);
    long attempt = lastAttempt.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
    TableName scratch = beside(target, prefixOf(plan) + attempt);
    List<StagedColumn> asInFile =
        columns.stream()
            .map(c -> new StagedColumn(c.position(), new Column(c.fileName(), c.type())))
            .toList();
    try {
      warehouse.execute(
          TableStatements.createTable(
              scratch, asInFile.stream().map(StagedColumn::column).toList()));
      warehouse.execute(files.copyInto(scratch, asInFile, plan, List.of(plan.fileName())));
      return use.apply(scratch);
    } finally {
      try {
        warehouse.execute(TableStatements.dropTable(scratch));
      } catch (WarehouseException e) {
        LOG.warn("The scratch table {} is left behind: {}", scratch, e.reason());
      }
    }
  }

  /** Drops the tables of every attempt at this load, by this process or an earlier one. */
  void dropAllOf(TableName target, LoadPlan plan) {
    drop(target, name -> name.startsWith(prefixOf(plan)));
  }

  private void sweepOnce(TableName target) {
    if (sweptSchemas.add(target.namespace())) {
      try {
        drop(target, ScratchTables::isAbandoned);
      } catch (WarehouseException e) {
        LOG.warn("Cannot sweep old scratch tables beside {}: {}", target, e.reason());
      }
    }
  }

  private static boolean isAbandoned(String name) {
    Matcher ours = NAME.matcher(name);
    return ours.matches()
        && System.currentTimeMillis() - Long.parseLong(ours.group(1)) > ABANDONED_AFTER.toMillis();
  }

  private void drop(TableName target, Predicate<String> which) {
    for (List<String> row :
        warehouse.execute(TableStatements.showTablesBeside(target, PREFIX + "*"))) {
      if (which.test(row.get(1))) {
        warehouse.execute(TableStatements.dropTable(beside(target, row.get(1))));
      }
    }
  }

  private static String prefixOf(LoadPlan plan) {
    UUID mark = UUID.nameUUIDFromBytes(plan.name().getBytes(UTF_8));
    return PREFIX + mark.toString().replace("-", "") + "_";
  }

  private static TableName beside(TableName target, String name) {
    return new TableName(List.of(name)).within(target.namespace());
  }
}
