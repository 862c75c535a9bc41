package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.TableEntry;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.skipping.clustering.ClusteringColumnInfo;
import org.apache.spark.sql.types.StructField;
import scala.jdk.javaapi.CollectionConverters;

/** A Delta table of the metastore, as it was when it was loaded. */
public record StoredTable(ObjectName name, TableEntry entry, DeltaTableV2 delta) {

  /** Loads a table in the thread's active Spark session. */
  public static Optional<StoredTable> find(ObjectName name) {
    Optional<TableEntry> found = Store.current().metastore().table(name);
    if (found.filter(IcebergTables::holds).isPresent()) {
      throw SqlError.unsupported("this statement for an Iceberg table", "Use a Delta table.");
    }
    return found.map(
        entry ->
            new StoredTable(
                name,
                entry,
                (DeltaTableV2) DeltaTables.catalog().loadTable(DeltaTables.identifier(entry))));
  }

  public static StoredTable require(ObjectName name) {
    return find(name).orElseThrow(() -> Missing.table(name));
  }

  public Snapshot snapshot() {
    return delta.initialSnapshot();
  }

  /** The columns with their declared types: Delta stores CHAR and VARCHAR as annotated STRING. */
  public List<StructField> columns() {
    return List.of(CharVarcharUtils.getRawSchema(snapshot().schema()).fields());
  }

  public Optional<StructField> column(String columnName) {
    return columns().stream().filter(field -> field.name().equalsIgnoreCase(columnName)).findAny();
  }

  public List<String> partitionColumns() {
    return CollectionConverters.asJava(snapshot().metadata().partitionColumns());
  }

  /** Each as SQL, since it may be a path into a struct. */
  public List<String> clusteringColumns() {
    return CollectionConverters.asJava(ClusteringColumnInfo.extractLogicalNames(snapshot()));
  }

  public Optional<String> comment() {
    return Optional.ofNullable(snapshot().metadata().description());
  }

  public SortedMap<String, String> properties() {
    return new TreeMap<>(CollectionConverters.asJava(snapshot().getProperties()));
  }
}
