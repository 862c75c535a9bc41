package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.DataDirectory;
import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Missing;
import io.github.cameldelta.local.server.store.Names;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.TableEntry;
import io.github.cameldelta.local.server.store.TableEntry.PrimaryKey;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.internal.connector.ColumnImpl;
import org.jspecify.annotations.Nullable;

/**
 * Carries out CREATE and REPLACE TABLE: Delta or Iceberg writes the table, and then it gets its
 * name.
 */
final class TableDefinition {
  private final Store store = Store.current();
  private final ObjectName name;
  private final TableInfo info;
  private final boolean iceberg;
  private final @Nullable PrimaryKey key;

  TableDefinition(ObjectName name, TableInfo info) {
    Names.requireValid(name.name());
    if (!store.metastore().schemas(name.schema().catalog()).contains(name.schema().name())) {
      throw Missing.schema(name.schema());
    }
    String provider = info.properties().getOrDefault(TableCatalog.PROP_PROVIDER, "delta");
    this.iceberg = provider.equalsIgnoreCase(IcebergTables.PROVIDER);
    if (!iceberg && !provider.equalsIgnoreCase("delta")) {
      throw SqlError.unsupported("tables USING " + provider, "Create a Delta or an Iceberg table.");
    }
    this.name = name;
    this.info = info;
    this.key = declaredKey(info);
  }

  /** Empty if another statement took the name first. */
  Optional<Table> create() {
    TableEntry entry = newEntry();
    // Two creations of one external table would otherwise conflict in its Delta log.
    synchronized (TableDefinition.class) {
      if (store.metastore().table(name).isPresent()) {
        return Optional.empty();
      }
      boolean named = false;
      try {
        Table table =
            iceberg
                ? IcebergTables.create(entry, columns(), info.partitions(), properties())
                : DeltaTables.catalog()
                    .createTable(
                        DeltaTables.identifier(entry), columns(), info.partitions(), properties());
        named = store.metastore().addTable(name, entry);
        return named ? Optional.of(table) : Optional.empty();
      } finally {
        if (!named) {
          store.metastore().deleteIfManaged(entry);
        }
      }
    }
  }

  StagedTable stageCreate() {
    TableEntry entry = newEntry();
    requireDelta(entry);
    return new StagedDefinition(
        DeltaTables.catalog()
            .stageCreate(DeltaTables.identifier(entry), columns(), info.partitions(), properties()),
        () -> {
          if (!store.metastore().addTable(name, entry)) {
            throw new SqlError(
                "TABLE_OR_VIEW_ALREADY_EXISTS",
                "42P07",
                "Cannot create %s: another statement has just created it."
                    .formatted(name.quoted()));
          }
        },
        () -> store.metastore().deleteIfManaged(entry));
  }

  StagedTable stageReplace(TableEntry existing) {
    requireDelta(existing);
    TableEntry requested = newEntry();
    if (!requested.managed() && !requested.directory().equals(existing.directory())) {
      throw new SqlError(
          "DELTA_TABLE_LOCATION_MISMATCH",
          "42613",
          "Cannot replace %s at another LOCATION. Drop it first.".formatted(name.quoted()));
    }
    return new StagedDefinition(
        DeltaTables.catalog()
            .stageReplace(
                DeltaTables.identifier(existing), columns(), info.partitions(), properties()),
        () -> store.metastore().updateTable(name, entry -> entry.withPrimaryKey(key)),
        () -> {});
  }

  private void requireDelta(TableEntry entry) {
    if (iceberg || IcebergTables.holds(entry)) {
      throw SqlError.unsupported(
          "REPLACE or AS SELECT for an Iceberg table", "Use DROP TABLE, CREATE TABLE and INSERT.");
    }
  }

  private TableEntry newEntry() {
    String path = info.properties().get(TableCatalog.PROP_LOCATION);
    if (path == null) {
      return new TableEntry(DataDirectory.newTableDirectory(), null, key);
    }
    Location location = store.locations().resolve(path);
    if (location.kind() == Location.Kind.VOLUME) {
      throw SqlError.invalidValue(
          "Cannot put the table %s in a volume. Use an s3:// LOCATION, or none."
              .formatted(name.quoted()));
    }
    String directory = store.data().root().relativize(location.file()).toString();
    return new TableEntry(directory.replace(File.separatorChar, '/'), location.uri(), key);
  }

  private Map<String, String> properties() {
    var properties = new HashMap<>(info.properties());
    properties.remove(TableCatalog.PROP_LOCATION);
    properties.put(TableCatalog.PROP_PROVIDER, iceberg ? IcebergTables.PROVIDER : "delta");
    return properties;
  }

  /** The columns of a primary key are NOT NULL without saying so. */
  private Column[] columns() {
    return Stream.of(info.columns())
        .map(column -> key != null && key.includes(column.name()) ? notNull(column) : column)
        .toArray(Column[]::new);
  }

  private static Column notNull(Column column) {
    return new ColumnImpl(
        column.name(),
        column.dataType(),
        false,
        column.comment(),
        column.defaultValue(),
        column.generationExpression(),
        column.identityColumnSpec(),
        column.metadataInJSON());
  }

  private static @Nullable PrimaryKey declaredKey(TableInfo info) {
    PrimaryKey key = null;
    for (Constraint constraint : info.constraints()) {
      if (!(constraint
          instanceof org.apache.spark.sql.connector.catalog.constraints.PrimaryKey declared)) {
        throw SqlError.unsupported(
            "this constraint in CREATE TABLE: " + constraint.toDDL(),
            "Declare only a PRIMARY KEY here, and add a CHECK with ALTER TABLE.");
      }
      List<String> columns =
          Stream.of(declared.columns()).map(part -> String.join(".", part.fieldNames())).toList();
      key = PrimaryKeys.declare(declared.name(), columns, info.schema());
    }
    return key;
  }
}
