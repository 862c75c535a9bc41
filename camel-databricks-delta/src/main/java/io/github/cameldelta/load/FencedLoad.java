package io.github.cameldelta.load;

import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.lane.LoadException;
import io.github.cameldelta.lane.LoadException.Kind;
import io.github.cameldelta.lane.Loader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A load whose statement can run twice in a row, but would undo newer rows if it ran late. So after
 * an unknown outcome it ends by taking its file away from the attempt that may still be out there.
 */
final class FencedLoad implements Loader.Load {
  /** What is loaded. */
  interface Content {
    /** Stages the plan's file, and returns what runs the statement that reads it. */
    Runnable stage(LoadPlan plan);

    /** As {@link Loader.Load#unmatched}. */
    default long unmatched() {
      return 0;
    }
  }

  private final BatchSpec spec;
  private final LoadPlan plan;
  private final LoadSteps steps;
  private final Content content;
  private volatile @Nullable Runnable statement;

  /** Whether an earlier statement for this load may still be running. */
  private boolean orphaned;

  private boolean committed;

  FencedLoad(BatchSpec spec, LoadPlan plan, LoadSteps steps, Content content, boolean resumed) {
    this.spec = spec;
    this.plan = plan;
    this.steps = steps;
    this.content = content;
    this.orphaned = resumed;
  }

  @Override
  public LoadPlan plan() {
    return plan;
  }

  @Override
  public void stage() {
    if (statement == null && !committed) {
      statement = content.stage(plan);
    }
  }

  @Override
  public void run() {
    try {
      if (!committed) {
        Runnable staged = statement;
        if (staged == null) {
          throw new LoadException(Kind.FILE_MISSING, "its file was taken away");
        }
        staged.run();
        committed = true;
      }
      if (orphaned) {
        fence();
      }
    } catch (LoadException e) {
      if (e.kind() == Kind.FILE_MISSING) {
        statement = null;
      }
      orphaned |= e.leavesOutcomeUnknown();
      // Whoever gives up now must not be told that nothing was loaded.
      throw committed ? new LoadException(Kind.UNKNOWN_OUTCOME, e.reason()) : e;
    }
  }

  @Override
  public long unmatched() {
    return content.unmatched();
  }

  @Override
  public void fence() {
    // First, since a file that is only half taken away must be staged again too.
    statement = null;
    steps.revokeSource(spec, plan);
  }

  @Override
  public void purge() {
    steps.purge(statement == null ? List.of() : List.of(plan.fileName()));
  }
}
