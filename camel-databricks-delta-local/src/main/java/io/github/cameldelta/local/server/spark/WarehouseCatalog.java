package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.SchemaName;
import io.github.cameldelta.local.server.store.TableEntry;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;

/**
 * One catalog. It keeps the names, and hands each table by its path to the catalog of its format.
 */
public final class WarehouseCatalog extends SchemaCatalog implements StagingTableCatalog {

  @Override
  public Set<TableCatalogCapability> capabilities() {
    return Set.of(
        TableCatalogCapability.SUPPORT_COLUMN_DEFAULT_VALUE,
        TableCatalogCapability.SUPPORT_TABLE_CONSTRAINT,
        TableCatalogCapability.SUPPORTS_CREATE_TABLE_WITH_GENERATED_COLUMNS,
        TableCatalogCapability.SUPPORTS_CREATE_TABLE_WITH_IDENTITY_COLUMNS);
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    SchemaName schema = schema(namespace);
    Set<String> names =
        InformationSchema.is(schema)
            ? InformationSchema.viewNames()
            : metastore.tables(schema).keySet();
    return names.stream()
        .map(name -> Identifier.of(new String[] {schema.name()}, name))
        .toArray(Identifier[]::new);
  }

  @Override
  public boolean tableExists(Identifier table) {
    return metastore.table(name(table)).isPresent();
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    Optional<Table> view = InformationSchema.view(name(table));
    return view.isPresent() ? view.get() : catalogOf(table).loadTable(byPath(table));
  }

  @Override
  public Table loadTable(Identifier table, String version) throws NoSuchTableException {
    return catalogOf(table).loadTable(byPath(table), version);
  }

  @Override
  public Table loadTable(Identifier table, long timestamp) throws NoSuchTableException {
    return catalogOf(table).loadTable(byPath(table), timestamp);
  }

  @Override
  public Table createTable(Identifier table, TableInfo info) throws TableAlreadyExistsException {
    return new TableDefinition(name(table), info)
        .create()
        .orElseThrow(() -> new TableAlreadyExistsException(table));
  }

  @Override
  public StagedTable stageCreate(Identifier table, TableInfo info) {
    return new TableDefinition(name(table), info).stageCreate();
  }

  @Override
  public StagedTable stageReplace(Identifier table, TableInfo info) throws NoSuchTableException {
    TableEntry existing =
        metastore.table(name(table)).orElseThrow(() -> new NoSuchTableException(table));
    return new TableDefinition(name(table), info).stageReplace(existing);
  }

  @Override
  public StagedTable stageCreateOrReplace(Identifier table, TableInfo info) {
    var definition = new TableDefinition(name(table), info);
    return metastore
        .table(name(table))
        .map(definition::stageReplace)
        .orElseGet(definition::stageCreate);
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) throws NoSuchTableException {
    Identifier path = byPath(table);
    Optional<SparkTable> iceberg = IcebergTables.find(name(table));
    return TableChanges.apply(
        name(table),
        List.of(changes),
        () ->
            iceberg.isPresent()
                ? IcebergTables.alter(iceberg.get(), List.of(changes))
                : DeltaTables.catalog().alterTable(path, changes));
  }

  @Override
  public boolean dropTable(Identifier table) {
    return metastore.dropTable(name(table));
  }

  @Override
  public boolean purgeTable(Identifier table) {
    return dropTable(table);
  }

  @Override
  public void renameTable(Identifier from, Identifier to) throws TableAlreadyExistsException {
    if (!metastore.renameTable(name(from), name(to))) {
      throw new TableAlreadyExistsException(to);
    }
  }

  private ObjectName name(Identifier table) {
    return schema(table.namespace()).child(table.name());
  }

  private TableCatalog catalogOf(Identifier table) {
    boolean iceberg =
        !DeltaTables.isPath(table)
            && metastore.table(name(table)).filter(IcebergTables::holds).isPresent();
    return iceberg ? IcebergTables.catalog() : DeltaTables.catalog();
  }

  private Identifier byPath(Identifier table) throws NoSuchTableException {
    if (DeltaTables.isPath(table)) {
      return table;
    }
    return metastore
        .table(name(table))
        .map(
            entry ->
                IcebergTables.holds(entry)
                    ? IcebergTables.identifier(entry)
                    : DeltaTables.identifier(entry))
        .orElseThrow(() -> new NoSuchTableException(table));
  }
}
