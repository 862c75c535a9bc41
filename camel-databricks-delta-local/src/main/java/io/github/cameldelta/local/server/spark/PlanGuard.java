package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Names;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.execution.command.AddArchivesCommand;
import org.apache.spark.sql.execution.command.AddFilesCommand;
import org.apache.spark.sql.execution.command.AddJarsCommand;
import org.apache.spark.sql.execution.command.CreateFunctionCommand;
import org.apache.spark.sql.execution.command.ResetCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.execution.datasources.CreateTempViewUsing;
import scala.runtime.BoxedUnit;

/**
 * Refuses what would change Spark's settings or reach outside the warehouse. It looks at plans, so
 * it also sees what a script or EXECUTE IMMEDIATE runs.
 */
final class PlanGuard {
  private PlanGuard() {}

  static BoxedUnit check(LogicalPlan plan) {
    plan.foreach(PlanGuard::checkNode);
    return BoxedUnit.UNIT;
  }

  private static BoxedUnit checkNode(LogicalPlan node) {
    if (node instanceof SetCommand || node instanceof ResetCommand) {
      throw SqlError.unsupported(
          "SET or RESET inside another statement", "Send it as a statement of its own.");
    }
    if (node instanceof AddJarsCommand
        || node instanceof AddFilesCommand
        || node instanceof AddArchivesCommand
        || node instanceof CreateFunctionCommand
        || node instanceof ScriptTransformation) {
      throw SqlError.unsupported("code from jars, files or programs", "Use Spark's own functions.");
    }
    if (node instanceof CreateTempViewUsing view
        && Names.normal(view.provider()).contains("jdbc")) {
      throw SqlError.unsupported("reading other databases", "Stage the rows as files.");
    }
    return BoxedUnit.UNIT;
  }
}
