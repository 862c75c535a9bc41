package io.github.cameldelta;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options that say which table a record goes to, and how tables are made and changed. */
@UriParams
public abstract class TableConfiguration extends LoadingConfiguration {

  @UriParam(
      label = "routing",
      description = "For a path that ends in a star: the field that names a record's table.")
  private @Nullable String tableField;

  @UriParam(
      label = "routing",
      description = "For a path that ends in a star: a header that names a record's table.")
  private @Nullable String tableHeader;

  @UriParam(
      label = "routing",
      description =
          "For a path that ends in a star: a Simple expression, or an Expression bean, whose"
              + " body is the record and that names its table.")
  private @Nullable Object tableExpression;

  @UriParam(
      label = "routing",
      description =
          "Pairs of source:target names with stars, comma-separated. The first match wins,"
              + " and a name that matches none is rejected.")
  private @Nullable String tableMapping;

  @UriParam(
      label = "routing",
      prefix = "tables.",
      multiValue = true,
      description =
          "A loading, tables or records option for one table, as tables.name.option=value.")
  private Map<String, Object> tables = new LinkedHashMap<>();

  @UriParam(
      label = "tables",
      defaultValue = "false",
      description = "Whether a missing table, and its schema, are created. It implies dataDrift.")
  private boolean autoCreateTable;

  @UriParam(
      label = "tables",
      defaultValue = "false",
      description = "Whether a new field adds a column. Without it, such a record is rejected.")
  private boolean dataDrift;

  @UriParam(
      label = "tables",
      prefix = "columnType.",
      multiValue = true,
      description = "The type for a new column, as columnType.name=DECIMAL(12,2).")
  private Map<String, Object> columnType = new LinkedHashMap<>();

  @UriParam(
      label = "tables",
      defaultValue = "false",
      description = "Whether records for a missing table are handled as with onRecordError=send.")
  private boolean ignoreMissingTable;

  TableConfiguration() {}

  public @Nullable String getTableField() {
    return tableField;
  }

  public void setTableField(@Nullable String tableField) {
    this.tableField = tableField;
  }

  public @Nullable String getTableHeader() {
    return tableHeader;
  }

  public void setTableHeader(@Nullable String tableHeader) {
    this.tableHeader = tableHeader;
  }

  public @Nullable Object getTableExpression() {
    return tableExpression;
  }

  public void setTableExpression(@Nullable Object tableExpression) {
    this.tableExpression = tableExpression;
  }

  public @Nullable String getTableMapping() {
    return tableMapping;
  }

  public void setTableMapping(@Nullable String tableMapping) {
    this.tableMapping = tableMapping;
  }

  public Map<String, Object> getTables() {
    return tables;
  }

  public void setTables(Map<String, Object> tables) {
    this.tables = new LinkedHashMap<>(tables);
  }

  public boolean isAutoCreateTable() {
    return autoCreateTable;
  }

  public void setAutoCreateTable(boolean autoCreateTable) {
    this.autoCreateTable = autoCreateTable;
  }

  public boolean isDataDrift() {
    return dataDrift;
  }

  public void setDataDrift(boolean dataDrift) {
    this.dataDrift = dataDrift;
  }

  public Map<String, Object> getColumnType() {
    return columnType;
  }

  public void setColumnType(Map<String, Object> columnType) {
    this.columnType = new LinkedHashMap<>(columnType);
  }

  public boolean isIgnoreMissingTable() {
    return ignoreMissingTable;
  }

  public void setIgnoreMissingTable(boolean ignoreMissingTable) {
    this.ignoreMissingTable = ignoreMissingTable;
  }
}
