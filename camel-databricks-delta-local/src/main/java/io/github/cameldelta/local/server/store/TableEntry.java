package io.github.cameldelta.local.server.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the metastore knows of a table. Everything else is in the table's own files.
 *
 * @param directory where the table is, relative to the data directory
 * @param externalLocation the LOCATION it was created with, or null for a managed table
 */
public record TableEntry(
    String directory, @Nullable String externalLocation, @Nullable PrimaryKey primaryKey) {

  /** A declared key. As on Databricks, nothing enforces it. */
  public record PrimaryKey(String name, List<String> columns) {
    public PrimaryKey {
      name = Names.normal(name);
      columns = List.copyOf(columns);
    }

    public boolean includes(String column) {
      return columns.stream().anyMatch(column::equalsIgnoreCase);
    }
  }

  public boolean managed() {
    return externalLocation == null;
  }

  /** MANAGED or EXTERNAL. */
  public String type() {
    return managed() ? "MANAGED" : "EXTERNAL";
  }

  public TableEntry withPrimaryKey(@Nullable PrimaryKey key) {
    return new TableEntry(directory, externalLocation, key);
  }
}
