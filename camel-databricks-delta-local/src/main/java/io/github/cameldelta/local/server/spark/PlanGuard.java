package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.Names;
import org.apache.spark.sql.catalyst.analysis.PersistedView$;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedNamespace;
import org.apache.spark.sql.catalyst.plans.logical.CreateNamespace;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.execution.command.AddArchivesCommand;
import org.apache.spark.sql.execution.command.AddFilesCommand;
import org.apache.spark.sql.execution.command.AddJarsCommand;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.command.CreateDatabaseCommand;
import org.apache.spark.sql.execution.command.CreateFunctionCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.command.CreateViewCommand;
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
    if (createsInSessionCatalog(node)) {
      throw Missing.catalog(CatalogManager.SESSION_CATALOG_NAME());
    }
    if (node instanceof CreateTempViewUsing view
        && Names.normal(view.provider()).contains("jdbc")) {
      throw SqlError.unsupported("reading other databases", "Stage the rows as files.");
    }
    return BoxedUnit.UNIT;
  }

  /** Spark's own catalog is in memory. A name from IDENTIFIER() shows only in the plan. */
  private static boolean createsInSessionCatalog(LogicalPlan node) {
    if (node instanceof V2CreateTablePlan create
        && create.name() instanceof ResolvedIdentifier table) {
      return CatalogV2Util.isSessionCatalog(table.catalog())
          && !DeltaTables.isPath(table.identifier());
    }
    return node instanceof CreateDataSourceTableCommand
        || node instanceof CreateDataSourceTableAsSelectCommand
        || node instanceof CreateTableLikeCommand
        || node instanceof CreateDatabaseCommand
        || (node instanceof CreateNamespace schema
            && schema.name() instanceof ResolvedNamespace resolved
            && CatalogV2Util.isSessionCatalog(resolved.catalog()))
        || (node instanceof CreateViewCommand view && view.viewType() instanceof PersistedView$);
  }
}
