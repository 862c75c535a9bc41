package io.github.cameldelta.local.server.spark;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import io.github.cameldelta.local.server.store.Metastore;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.Store;
import io.github.cameldelta.local.server.store.TableEntry;
import io.github.cameldelta.local.server.store.TableEntry.PrimaryKey;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.jspecify.annotations.Nullable;

/** Keeps a table's entry in the metastore true while Delta or Iceberg alters the table. */
final class TableChanges {
  private TableChanges() {}

  static Table apply(ObjectName name, List<TableChange> changes, Supplier<Table> alter) {
    Metastore metastore = Store.current().metastore();
    PrimaryKey key = metastore.table(name).map(TableEntry::primaryKey).orElse(null);
    changes.forEach(change -> check(change, key));
    Table altered = alter.get();
    for (TableChange change : changes) {
      if (key != null && change instanceof TableChange.RenameColumn rename && inKey(rename, key)) {
        metastore.updateTable(name, entry -> entry.withPrimaryKey(renamed(key, rename)));
      }
    }
    return altered;
  }

  private static void check(TableChange change, @Nullable PrimaryKey key) {
    if (change instanceof TableChange.SetProperty set
        && set.property().equals(TableCatalog.PROP_LOCATION)) {
      throw SqlError.unsupported("SET LOCATION", "Create another table there.");
    }
    if (change instanceof TableChange.AddConstraint add) {
      throw SqlError.unsupported(
          "this constraint: " + add.constraint().toDDL(), "Add a PRIMARY KEY or a named CHECK.");
    }
    boolean weakensColumn =
        change instanceof TableChange.DeleteColumn
            || (change instanceof TableChange.UpdateColumnNullability update && update.nullable());
    if (key != null && weakensColumn && inKey((TableChange.ColumnChange) change, key)) {
      throw SqlError.invalidValue(
          "Cannot drop a column of the primary key %s, or let it be NULL. Drop the key first."
              .formatted(SqlText.quoted(key.name())));
    }
  }

  private static boolean inKey(TableChange.ColumnChange change, PrimaryKey key) {
    return change.fieldNames().length == 1 && key.includes(change.fieldNames()[0]);
  }

  private static PrimaryKey renamed(PrimaryKey key, TableChange.RenameColumn rename) {
    return new PrimaryKey(
        key.name(),
        key.columns().stream()
            .map(name -> name.equalsIgnoreCase(rename.fieldNames()[0]) ? rename.newName() : name)
            .toList());
  }
}
