package io.github.cameldelta.local.server.store;

import io.github.cameldelta.local.server.store.MetastoreFile.Content;
import io.github.cameldelta.local.server.store.MetastoreFile.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The names of catalogs, schemas, tables and volumes. A change is on disk before anyone sees it.
 * The methods that add or drop say whether they did, and throw only if the parent is missing.
 */
public final class Metastore {
  private final DataDirectory data;
  private final MetastoreFile file;
  private volatile Content content;

  Metastore(DataDirectory data) throws IOException {
    this.data = data;
    this.file = new MetastoreFile(data);
    this.content = file.read();
  }

  public Set<String> catalogs() {
    return Collections.unmodifiableSet(content.catalogs().keySet());
  }

  public boolean addCatalog(String name) {
    Names.requireValid(name);
    return change(
        draft ->
            draft.catalogs().putIfAbsent(Names.normal(name), MetastoreFile.newCatalog()) == null);
  }

  /** Drops the catalog with all it holds. */
  public synchronized void dropCatalog(String name) {
    schemas(name).forEach(schema -> dropSchema(new SchemaName(name, schema)));
    change(draft -> draft.catalogs().remove(Names.normal(name)) != null);
  }

  public List<String> schemas(String catalog) {
    return List.copyOf(catalog(content, catalog).keySet());
  }

  public boolean exists(SchemaName name) {
    return find(name).isPresent();
  }

  public Map<String, String> properties(SchemaName name) {
    return Map.copyOf(schema(content, name).properties());
  }

  public boolean addSchema(SchemaName name, Map<String, String> properties) {
    Names.requireValid(name.name());
    return change(
        draft ->
            catalog(draft, name.catalog()).putIfAbsent(name.name(), Schema.empty(properties))
                == null);
  }

  /** Drops the schema with all it holds. */
  public synchronized void dropSchema(SchemaName name) {
    Schema dropped = schema(content, name);
    change(draft -> catalog(draft, name.catalog()).remove(name.name()) != null);
    dropped.tables().values().forEach(this::deleteIfManaged);
    dropped.volumes().values().forEach(volume -> FileTrees.delete(data.root().resolve(volume)));
  }

  public SortedMap<String, TableEntry> tables(SchemaName name) {
    return Collections.unmodifiableSortedMap(schema(content, name).tables());
  }

  public Map<ObjectName, TableEntry> tablesOfCatalog(String catalog) {
    var all = new LinkedHashMap<ObjectName, TableEntry>();
    for (Map.Entry<String, Schema> schema : catalog(content, catalog).entrySet()) {
      var schemaName = new SchemaName(catalog, schema.getKey());
      schema.getValue().tables().forEach((name, table) -> all.put(schemaName.child(name), table));
    }
    return all;
  }

  public Optional<TableEntry> table(ObjectName name) {
    return find(name.schema()).map(schema -> schema.tables().get(name.name()));
  }

  public boolean addTable(ObjectName name, TableEntry table) {
    Names.requireValid(name.name());
    return change(draft -> tablesBeside(draft, name).putIfAbsent(name.name(), table) == null);
  }

  public void updateTable(ObjectName name, UnaryOperator<TableEntry> update) {
    if (!change(
        draft ->
            tablesBeside(draft, name).computeIfPresent(name.name(), (key, old) -> update.apply(old))
                != null)) {
      throw Missing.table(name);
    }
  }

  /** Says false if the new name is taken. */
  public synchronized boolean renameTable(ObjectName from, ObjectName to) {
    Names.requireValid(to.name());
    TableEntry table = table(from).orElseThrow(() -> Missing.table(from));
    return change(
        draft ->
            tablesBeside(draft, to).putIfAbsent(to.name(), table) == null
                && tablesBeside(draft, from).remove(from.name(), table));
  }

  public synchronized boolean dropTable(ObjectName name) {
    Optional<TableEntry> table = table(name);
    if (table.isPresent()) {
      change(draft -> tablesBeside(draft, name).remove(name.name()) != null);
      deleteIfManaged(table.get());
    }
    return table.isPresent();
  }

  public void deleteIfManaged(TableEntry table) {
    if (table.managed()) {
      FileTrees.delete(data.root().resolve(table.directory()));
    }
  }

  public List<String> volumes(SchemaName name) {
    return List.copyOf(schema(content, name).volumes().keySet());
  }

  Optional<Path> volume(ObjectName name) {
    return find(name.schema())
        .map(schema -> schema.volumes().get(name.name()))
        .map(data.root()::resolve);
  }

  public synchronized boolean addVolume(ObjectName name) {
    Names.requireValid(name.name());
    if (volumes(name.schema()).contains(name.name())) {
      return false;
    }
    String directory = DataDirectory.newVolumeDirectory();
    try {
      Files.createDirectories(data.root().resolve(directory));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create the directory of " + name.quoted(), e);
    }
    return change(
        draft -> schema(draft, name.schema()).volumes().put(name.name(), directory) == null);
  }

  public synchronized boolean dropVolume(ObjectName name) {
    Optional<Path> directory = volume(name);
    if (directory.isPresent()) {
      change(draft -> schema(draft, name.schema()).volumes().remove(name.name()) != null);
      FileTrees.delete(directory.get());
    }
    return directory.isPresent();
  }

  /** Edits a copy, so that readers need no lock and a failed write changes nothing. */
  private synchronized boolean change(Predicate<Content> edit) {
    try {
      Content draft = MetastoreFile.copy(content);
      boolean changed = edit.test(draft);
      if (changed) {
        file.write(draft);
        content = draft;
      }
      return changed;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + data.metastoreFile(), e);
    }
  }

  private Optional<Schema> find(SchemaName name) {
    return Optional.ofNullable(content.catalogs().get(name.catalog()))
        .map(schemas -> schemas.get(name.name()));
  }

  private static Map<String, TableEntry> tablesBeside(Content content, ObjectName name) {
    return schema(content, name.schema()).tables();
  }

  private static Schema schema(Content content, SchemaName name) {
    Schema schema = catalog(content, name.catalog()).get(name.name());
    if (schema == null) {
      throw Missing.schema(name);
    }
    return schema;
  }

  private static Map<String, Schema> catalog(Content content, String name) {
    Map<String, Schema> schemas = content.catalogs().get(Names.normal(name));
    if (schemas == null) {
      throw Missing.catalog(name);
    }
    return schemas;
  }
}
