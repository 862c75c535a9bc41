package io.github.cameldelta.local.server.copy;

import java.util.List;
import org.apache.spark.sql.delta.DeltaOperations;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** How a COPY INTO appears in a table's history. */
final class CopyOperation extends DeltaOperations.Operation {
  CopyOperation() {
    super("COPY INTO");
  }

  @Override
  public scala.collection.immutable.Map<String, Object> parameters() {
    return scala.collection.immutable.Map$.MODULE$.empty();
  }

  @Override
  public scala.collection.immutable.Set<String> operationMetrics() {
    return CollectionConverters.asScala(List.of("numFiles", "numOutputRows", "numOutputBytes"))
        .toSet();
  }

  @Override
  public boolean changesData() {
    return true;
  }

  @Override
  public boolean checkAddFileWithDeletionVectorStatsAreNotTightBounds() {
    return true;
  }

  @Override
  public Option<Object> isInPlaceFileMetadataUpdate() {
    return Option.apply(false);
  }

  @Override
  public boolean canChangePartitionColumns() {
    return false;
  }
}
