package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.TableEntry;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.delta.catalog.DeltaCatalog;

/** Reaches Delta tables by their paths, in the thread's active Spark session. */
final class DeltaTables {
  private static final String PATH_NAMESPACE = "delta";

  private DeltaTables() {}

  static DeltaCatalog catalog() {
    return (DeltaCatalog) SparkSession.active().sessionState().catalogManager().v2SessionCatalog();
  }

  static Identifier identifier(TableEntry table) {
    var path = new Path(Store.current().data().root().resolve(table.directory()).toUri());
    return Identifier.of(new String[] {PATH_NAMESPACE}, path.toString());
  }

  /** Whether this is {@code delta.`/some/path`}. */
  static boolean isPath(Identifier table) {
    return table.namespace().length == 1
        && table.namespace()[0].equalsIgnoreCase(PATH_NAMESPACE)
        && table.name().contains("/");
  }
}
