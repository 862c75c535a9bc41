package io.github.cameldelta.load;

import io.github.cameldelta.api.MergeSource;
import io.github.cameldelta.change.Batch;
import io.github.cameldelta.change.ChangeCursor;
import io.github.cameldelta.change.Effect;
import io.github.cameldelta.change.Fold;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.change.MergeRules;
import io.github.cameldelta.lane.LoadException;
import io.github.cameldelta.lane.Loader;
import io.github.cameldelta.sql.MergeShape;
import io.github.cameldelta.sql.MergeStatement;
import io.github.cameldelta.sql.Relation;
import io.github.cameldelta.table.TableName;
import io.github.cameldelta.warehouse.WarehouseException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies a range of a batch with one MERGE. */
final class MergeLoad implements Loader.Load {
  private static final Logger LOG = LoggerFactory.getLogger(MergeLoad.class);

  private final Batch batch;
  private final MergeRules rules;
  private final LoadPlan plan;
  private final LoadTools tools;
  private final String fileName;

  // Let go once staged, so that a load which waits holds no rows in memory.
  private @Nullable Fold fold;
  private @Nullable MergeShape staged;
  private long writes;

  /** Whether an earlier statement for this load may still be running. */
  private boolean orphaned;

  private boolean committed;

  private MergeLoad(Batch batch, MergeRules rules, LoadPlan plan, LoadTools tools) {
    this.batch = batch;
    this.rules = rules;
    this.plan = plan;
    this.tools = tools;
    this.fileName = plan.name() + "." + plan.extension();
  }

  static MergeLoad fresh(Batch batch, MergeRules rules, LoadPlan plan, LoadTools tools, Fold fold) {
    MergeLoad load = new MergeLoad(batch, rules, plan, tools);
    load.fold = fold;
    return load;
  }

  static MergeLoad resumed(Batch batch, MergeRules rules, LoadPlan plan, LoadTools tools) {
    MergeLoad load = new MergeLoad(batch, rules, plan, tools);
    load.orphaned = true;
    return load;
  }

  static Fold fold(Batch batch, MergeRules rules, long from, long to, long maxBytes) {
    try (ChangeCursor changes = batch.read(from, to)) {
      return Fold.of(changes, rules, batch.spec().columns().size(), maxBytes);
    }
  }

  @Override
  public LoadPlan plan() {
    return plan;
  }

  @Override
  public void stage() {
    if (staged != null || committed) {
      return;
    }
    Fold folded = fold != null ? fold : fold(batch, rules, plan.from(), plan.to(), Long.MAX_VALUE);
    fold = null;
    if (folded.changeCount() != plan.rowCount()) {
      throw new IllegalStateException("The changes of a planned MERGE no longer fold into one");
    }
    MergeLayout layout = new MergeLayout(batch.spec().columns(), rules, folded.effects());
    Iterator<Effect> effects = folded.effects().iterator();
    tools
        .files()
        .put(
            fileName,
            layout.shape().columns(),
            () -> layout.rowOf(effects.next()),
            folded.effects().size());
    writes = folded.effects().stream().filter(e -> e.action() != Effect.Action.DELETE).count();
    staged = layout.shape();
  }

  @Override
  public void run() {
    try {
      MergeShape shape = staged;
      if (!committed && shape != null) {
        report(merge(shape));
        committed = true;
      }
      fence();
    } catch (WarehouseException e) {
      if (e.kind() == WarehouseException.Kind.FILE_MISSING) {
        staged = null;
      }
      throw noted(Failures.of(e));
    } catch (LoadException e) {
      throw noted(e);
    }
  }

  private LoadException noted(LoadException failure) {
    orphaned |= failure.leavesOutcomeUnknown();
    // Whoever gives up now must not be told that nothing was loaded.
    return committed
        ? new LoadException(LoadException.Kind.UNKNOWN_OUTCOME, failure.reason())
        : failure;
  }

  private List<List<String>> merge(MergeShape shape) {
    MergeStatement statement = new MergeStatement(table(), shape);
    Function<Relation, String> text =
        rules.insertsOnly() ? statement::insertingFrom : statement::from;
    Relation file = directSource();
    if (file != null) {
      return tools.statements().run(batch.spec(), columns -> text.apply(file));
    }
    return tools
        .scratchTables()
        .through(
            table(),
            plan,
            shape.columns(),
            fileName,
            scratch ->
                tools
                    .statements()
                    .run(batch.spec(), columns -> text.apply(Relation.ofTable(scratch))));
  }

  private @Nullable Relation directSource() {
    return rules.source() == MergeSource.FILES ? tools.files().asRelation(plan, fileName) : null;
  }

  /** Takes its source away from any earlier attempt. */
  @Override
  public void fence() {
    if (!orphaned) {
      return;
    }
    try {
      if (directSource() == null) {
        tools.scratchTables().dropAllOf(table(), plan);
      }
    } catch (WarehouseException e) {
      throw Failures.of(e);
    }
    if (staged != null) {
      tools.files().revoke(fileName);
      staged = null;
    }
  }

  /** The counts are those affected, updated, deleted and inserted. */
  private void report(List<List<String>> counts) {
    if (counts.size() == 1 && counts.get(0).size() == 4) {
      List<String> row = counts.get(0);
      long missed = writes - Long.parseLong(row.get(1)) - Long.parseLong(row.get(3));
      if (missed > 0) {
        LOG.info("{} changes to {} found no row to update, or a newer one", missed, table());
      }
    }
  }

  private TableName table() {
    return batch.spec().table();
  }

  @Override
  public void purge() {
    tools.files().purge(staged == null ? List.of() : List.of(fileName));
  }
}
