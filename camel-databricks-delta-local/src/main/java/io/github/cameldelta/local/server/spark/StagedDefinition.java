package io.github.cameldelta.local.server.spark;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;

/** Delta's staged table, with the metastore's part added to its commit and its abort. */
record StagedDefinition(StagedTable delta, Runnable afterCommit, Runnable afterAbort)
    implements StagedTable, SupportsWrite {

  @Override
  public void commitStagedChanges() {
    delta.commitStagedChanges();
    afterCommit.run();
  }

  @Override
  public void abortStagedChanges() {
    delta.abortStagedChanges();
    afterAbort.run();
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return ((SupportsWrite) delta).newWriteBuilder(info);
  }

  @Override
  public String name() {
    return delta.name();
  }

  @Override
  public Column[] columns() {
    return delta.columns();
  }

  @Override
  public Transform[] partitioning() {
    return delta.partitioning();
  }

  @Override
  public Map<String, String> properties() {
    return delta.properties();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return delta.capabilities();
  }
}
