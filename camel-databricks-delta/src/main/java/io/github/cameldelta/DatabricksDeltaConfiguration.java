package io.github.cameldelta;

import io.github.cameldelta.api.Acknowledge;
import io.github.cameldelta.api.BodyFormat;
import io.github.cameldelta.api.EventAction;
import io.github.cameldelta.api.LoadMode;
import io.github.cameldelta.api.MergeSource;
import io.github.cameldelta.api.OnRecordError;
import io.github.cameldelta.api.Operation;
import io.github.cameldelta.api.UpdateMode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of an endpoint. They are checked when it starts; later changes do not reach it. */
@UriParams
public class DatabricksDeltaConfiguration implements Cloneable {

  @UriParam(
      label = "connection",
      description =
          "The warehouse's JDBC URL, as Databricks shows it, without any secret. Required.")
  private @Nullable String jdbcUrl;

  @UriParam(
      label = "security",
      secret = true,
      description =
          "A personal access token, or file:path to read one anew for each connection."
              + " Required.")
  private @Nullable String token;

  @UriParam(
      label = "connection,advanced",
      prefix = "jdbc.",
      multiValue = true,
      description = "Further driver properties and session settings, as jdbc.name=value.")
  private Map<String, Object> jdbc = new LinkedHashMap<>();

  @UriParam(
      label = "connection",
      defaultValue = "0",
      description = "The most statements that run at once. 0 is one for each load, up to 8.")
  private int connectionPoolSize;

  @UriParam(
      label = "connection",
      defaultValue = "0",
      javaType = "java.time.Duration",
      description = "How long a statement may run before it is cancelled. 0 is no limit.")
  private long queryTimeout;

  @UriParam(
      label = "connection",
      defaultValue = "5",
      description =
          "How often a statement or upload is tried before a waiting exchange fails."
              + " Spooled rows are retried without end.")
  private int retryMaxAttempts = 5;

  @UriParam(
      label = "connection",
      defaultValue = "10s",
      javaType = "java.time.Duration",
      description = "The pause before the first retry.")
  private long retryInitialDelay = 10_000;

  @UriParam(
      label = "connection",
      defaultValue = "2",
      description = "How many times longer each pause is than the one before.")
  private double retryMultiplier = 2;

  @UriParam(
      label = "connection",
      defaultValue = "1m",
      javaType = "java.time.Duration",
      description = "The longest pause between retries.")
  private long retryMaxDelay = 60_000;

  @UriParam(
      label = "connection",
      defaultValue = "10m",
      javaType = "java.time.Duration",
      description = "How long after its first failure a waiting exchange's load is still retried.")
  private long retryTotalTimeout = 600_000;

  @UriParam(
      label = "staging",
      description =
          "Where files wait for the warehouse: /Volumes/catalog/schema/volume/path or"
              + " s3://bucket/path. Required.")
  private @Nullable String stagingLocation;

  @UriParam(
      label = "staging",
      defaultValue = "camel",
      description = "What the names of staged files start with. It may hold slashes.")
  private String stagingFilePrefix = "camel";

  @UriParam(
      label = "staging",
      defaultValue = "true",
      description = "Whether a staged file is deleted once it is loaded.")
  private boolean purgeStagedFiles = true;

  @UriParam(
      label = "staging",
      description =
          "Another address for S3: a private link, a compatible store or the local" + " warehouse.")
  private @Nullable String stagingEndpoint;

  @UriParam(
      label = "staging,advanced",
      defaultValue = "4",
      description = "How many batches are staged ahead of their loads, or purged, at once.")
  private int uploadThreads = 4;

  @UriParam(
      label = "security",
      secret = true,
      description = "The access key for S3. Without one, the AWS SDK's default chain is used.")
  private @Nullable String s3AccessKey;

  @UriParam(label = "security", secret = true, description = "The secret key for S3.")
  private @Nullable String s3SecretKey;

  @UriParam(
      label = "security",
      secret = true,
      description = "The session token, for temporary S3 keys.")
  private @Nullable String s3SessionToken;

  @UriParam(
      label = "staging",
      description = "The bucket's region. Without it, the AWS SDK's default chain is used.")
  private @Nullable String s3Region;

  @UriParam(
      label = "batching",
      defaultValue = "AUTO",
      description =
          "When an exchange completes: when its rows are in the table (commit) or on local"
              + " disk (spool). auto spools a single record and commits any other body.")
  private Acknowledge acknowledge = Acknowledge.AUTO;

  @UriParam(
      label = "batching",
      defaultValue = "100000",
      description = "How many spooled rows close a batch.")
  private int batchSize = 100_000;

  @UriParam(
      label = "batching",
      defaultValue = "64MB",
      description =
          "How many spooled bytes close a batch. Also about how much of a larger exchange"
              + " goes into one staged file.")
  private String batchBytes = "64MB";

  @UriParam(
      label = "batching",
      defaultValue = "60s",
      javaType = "java.time.Duration",
      description = "How long after its first row a spooled batch is loaded.")
  private long batchInterval = 60_000;

  @UriParam(
      label = "batching",
      defaultValue = "10m",
      javaType = "java.time.Duration",
      description = "How long a caller waits for room in the spool. 0 fails at once.")
  private long backPressureTimeout = 600_000;

  @UriParam(
      label = "batching",
      defaultValue = ".databricks-delta",
      description =
          "Where acknowledged rows and the rejects files are kept. Scratch files go here"
              + " too if it is set, and else to the system's temporary directory.")
  private @Nullable String spoolDirectory;

  @UriParam(
      label = "batching",
      defaultValue = "1s",
      javaType = "java.time.Duration",
      description = "How often the spool is forced to disk. 0 forces it for every exchange.")
  private long spoolSync = 1_000;

  @UriParam(
      label = "batching",
      defaultValue = "25s",
      javaType = "java.time.Duration",
      description = "How long a stop waits for pending rows to load. The rest stay in the spool.")
  private long shutdownTimeout = 25_000;

  @UriParam(
      label = "batching,advanced",
      defaultValue = "16MB",
      description = "The largest record that is accepted. Text counts one byte for each character.")
  private String maxRecordBytes = "16MB";

  @UriParam(
      label = "batching,advanced",
      defaultValue = "32",
      description = "How deeply a JSON record may be nested.")
  private int maxNestingDepth = 32;

  @UriParam(
      label = "batching,advanced",
      defaultValue = "2000",
      description = "The most columns that drift may give a table.")
  private int maxColumns = 2000;

  @UriParam(
      label = "loading",
      description =
          "append loads every record as a new row; merge applies it to the row with its"
              + " key. The default is append, or merge for bodyFormat=debezium.")
  private @Nullable LoadMode mode;

  @UriParam(
      label = "loading",
      defaultValue = "UPSERT",
      description = "In merge mode, the operation of a record that names none.")
  private Operation operation = Operation.UPSERT;

  @UriParam(
      label = "loading",
      description = "The field that holds a record's operation. It is then not a column.")
  private @Nullable String operationField;

  @UriParam(
      label = "loading",
      description = "The field that holds an update's before-image. It is then not a column.")
  private @Nullable String beforeField;

  @UriParam(
      label = "loading",
      description =
          "A column that the operation is written to. In append mode this makes a change" + " log.")
  private @Nullable String operationColumn;

  @UriParam(
      label = "loading",
      description =
          "The key, comma-separated. Without it, the headers, Debezium's key or the table's"
              + " primary key give it.")
  private @Nullable String keyColumns;

  @UriParam(
      label = "loading",
      defaultValue = "UPDATE",
      description =
          "Whether an update of a key that is not in the table does nothing (update) or"
              + " inserts it (updateElseInsert).")
  private UpdateMode updateMode = UpdateMode.UPDATE;

  @UriParam(
      label = "loading",
      defaultValue = "false",
      description = "Whether a column that an update or upsert has no field for keeps its value.")
  private boolean partialUpdates;

  @UriParam(
      label = "loading",
      description =
          "A column that orders the changes to a row. One whose value is lower than the"
              + " row's is ignored.")
  private @Nullable String sequenceColumn;

  @UriParam(
      label = "loading",
      description = "A BOOLEAN column that a delete sets, rather than remove the row.")
  private @Nullable String softDeleteColumn;

  @UriParam(
      label = "loading,advanced",
      defaultValue = "FILES",
      description =
          "Whether MERGE reads the staged file itself (files), or a scratch table that it"
              + " is copied into (table).")
  private MergeSource mergeSource = MergeSource.FILES;

  @UriParam(
      label = "loading",
      defaultValue = "RECORD",
      description =
          "Whether bodies are plain records, or Debezium's events as exchanges or JSON"
              + " envelopes.")
  private BodyFormat bodyFormat = BodyFormat.RECORD;

  @UriParam(
      label = "loading,advanced",
      defaultValue = "__debezium_unavailable_value",
      description =
          "What Debezium sends for a large value that did not change. Set it as in the"
              + " connector.")
  private String unavailableValuePlaceholder = "__debezium_unavailable_value";

  @UriParam(
      label = "loading",
      defaultValue = "APPLY",
      description =
          "Whether a source's schema-change event is applied, is ignored, or halts the" + " route.")
  private EventAction onSchemaChange = EventAction.APPLY;

  @UriParam(
      label = "loading",
      defaultValue = "APPLY",
      description = "Whether a truncate is applied, is ignored, or halts the route.")
  private EventAction onTruncate = EventAction.APPLY;

  @UriParam(
      label = "loading",
      defaultValue = "false",
      description = "Whether schema-change events may drop columns and tables.")
  private boolean applyDrops;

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

  @UriParam(
      label = "records",
      defaultValue = "/",
      description =
          "The path of the field that holds the row. Of several, comma-separated, the first"
              + " that is present.")
  private String rowField = "/";

  @UriParam(
      label = "records",
      prefix = "columnMap.",
      multiValue = true,
      description =
          "The field that feeds a column, as columnMap.name=field. One that starts with a"
              + " slash is a path from the record's root.")
  private Map<String, Object> columnMap = new LinkedHashMap<>();

  @UriParam(
      label = "records",
      description =
          "Whether a column that a record has no field for is NULL, rather than the record"
              + " rejected. The default is as dataDrift.")
  private @Nullable Boolean ignoreMissingFields;

  @UriParam(
      label = "records",
      defaultValue = "UTC",
      description =
          "The zone of values that have none, and in which an instant becomes a DATE or"
              + " TIMESTAMP_NTZ.")
  private String timeZone = "UTC";

  @UriParam(
      label = "records",
      description = "A java.time pattern for dates in text. ISO dates are always read.")
  private @Nullable String dateFormat;

  @UriParam(
      label = "records",
      description = "A java.time pattern for timestamps in text. ISO timestamps are always read.")
  private @Nullable String timestampFormat;

  @UriParam(
      label = "records",
      defaultValue = ".",
      description = "The decimal separator of numbers in text.")
  private String decimalSeparator = ".";

  @UriParam(label = "records", description = "The thousands separator of numbers in text.")
  private @Nullable String groupingSeparator;

  @UriParam(
      label = "records",
      defaultValue = "false",
      description =
          "Whether a number with more digits than its column takes is rounded half up,"
              + " rather than rejected.")
  private boolean roundDecimals;

  @UriParam(
      label = "records",
      description =
          "What a bad record does: fail its exchange, be sent to errorEndpoint or the"
              + " rejects file, be discarded, or stop the route. The default is fail, or send with"
              + " errorEndpoint or bodyFormat=debezium.")
  private @Nullable OnRecordError onRecordError;

  @UriParam(
      label = "records",
      description =
          "The URI that gets each rejected record, with the error in its headers. If it"
              + " fails, the exchange fails.")
  private @Nullable String errorEndpoint;

  /** A copy that shares no map with this one. */
  public DatabricksDeltaConfiguration copy() {
    try {
      DatabricksDeltaConfiguration copy = (DatabricksDeltaConfiguration) clone();
      copy.setJdbc(jdbc);
      copy.setTables(tables);
      copy.setColumnType(columnType);
      copy.setColumnMap(columnMap);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }

  public @Nullable String getJdbcUrl() {
    return jdbcUrl;
  }

  public void setJdbcUrl(@Nullable String jdbcUrl) {
    this.jdbcUrl = jdbcUrl;
  }

  public @Nullable String getToken() {
    return token;
  }

  public void setToken(@Nullable String token) {
    this.token = token;
  }

  public Map<String, Object> getJdbc() {
    return jdbc;
  }

  public void setJdbc(Map<String, Object> jdbc) {
    this.jdbc = new LinkedHashMap<>(jdbc);
  }

  public int getConnectionPoolSize() {
    return connectionPoolSize;
  }

  public void setConnectionPoolSize(int connectionPoolSize) {
    this.connectionPoolSize = connectionPoolSize;
  }

  public long getQueryTimeout() {
    return queryTimeout;
  }

  public void setQueryTimeout(long queryTimeout) {
    this.queryTimeout = queryTimeout;
  }

  public int getRetryMaxAttempts() {
    return retryMaxAttempts;
  }

  public void setRetryMaxAttempts(int retryMaxAttempts) {
    this.retryMaxAttempts = retryMaxAttempts;
  }

  public long getRetryInitialDelay() {
    return retryInitialDelay;
  }

  public void setRetryInitialDelay(long retryInitialDelay) {
    this.retryInitialDelay = retryInitialDelay;
  }

  public double getRetryMultiplier() {
    return retryMultiplier;
  }

  public void setRetryMultiplier(double retryMultiplier) {
    this.retryMultiplier = retryMultiplier;
  }

  public long getRetryMaxDelay() {
    return retryMaxDelay;
  }

  public void setRetryMaxDelay(long retryMaxDelay) {
    this.retryMaxDelay = retryMaxDelay;
  }

  public long getRetryTotalTimeout() {
    return retryTotalTimeout;
  }

  public void setRetryTotalTimeout(long retryTotalTimeout) {
    this.retryTotalTimeout = retryTotalTimeout;
  }

  public @Nullable String getStagingLocation() {
    return stagingLocation;
  }

  public void setStagingLocation(@Nullable String stagingLocation) {
    this.stagingLocation = stagingLocation;
  }

  public String getStagingFilePrefix() {
    return stagingFilePrefix;
  }

  public void setStagingFilePrefix(String stagingFilePrefix) {
    this.stagingFilePrefix = stagingFilePrefix;
  }

  public boolean isPurgeStagedFiles() {
    return purgeStagedFiles;
  }

  public void setPurgeStagedFiles(boolean purgeStagedFiles) {
    this.purgeStagedFiles = purgeStagedFiles;
  }

  public @Nullable String getStagingEndpoint() {
    return stagingEndpoint;
  }

  public void setStagingEndpoint(@Nullable String stagingEndpoint) {
    this.stagingEndpoint = stagingEndpoint;
  }

  public int getUploadThreads() {
    return uploadThreads;
  }

  public void setUploadThreads(int uploadThreads) {
    this.uploadThreads = uploadThreads;
  }

  public @Nullable String getS3AccessKey() {
    return s3AccessKey;
  }

  public void setS3AccessKey(@Nullable String s3AccessKey) {
    this.s3AccessKey = s3AccessKey;
  }

  public @Nullable String getS3SecretKey() {
    return s3SecretKey;
  }

  public void setS3SecretKey(@Nullable String s3SecretKey) {
    this.s3SecretKey = s3SecretKey;
  }

  public @Nullable String getS3SessionToken() {
    return s3SessionToken;
  }

  public void setS3SessionToken(@Nullable String s3SessionToken) {
    this.s3SessionToken = s3SessionToken;
  }

  public @Nullable String getS3Region() {
    return s3Region;
  }

  public void setS3Region(@Nullable String s3Region) {
    this.s3Region = s3Region;
  }

  public Acknowledge getAcknowledge() {
    return acknowledge;
  }

  public void setAcknowledge(Acknowledge acknowledge) {
    this.acknowledge = acknowledge;
  }

  public int getBatchSize() {
    return batchSize;
  }

  public void setBatchSize(int batchSize) {
    this.batchSize = batchSize;
  }

  public String getBatchBytes() {
    return batchBytes;
  }

  public void setBatchBytes(String batchBytes) {
    this.batchBytes = batchBytes;
  }

  public long getBatchInterval() {
    return batchInterval;
  }

  public void setBatchInterval(long batchInterval) {
    this.batchInterval = batchInterval;
  }

  public long getBackPressureTimeout() {
    return backPressureTimeout;
  }

  public void setBackPressureTimeout(long backPressureTimeout) {
    this.backPressureTimeout = backPressureTimeout;
  }

  public @Nullable String getSpoolDirectory() {
    return spoolDirectory;
  }

  public void setSpoolDirectory(@Nullable String spoolDirectory) {
    this.spoolDirectory = spoolDirectory;
  }

  public long getSpoolSync() {
    return spoolSync;
  }

  public void setSpoolSync(long spoolSync) {
    this.spoolSync = spoolSync;
  }

  public long getShutdownTimeout() {
    return shutdownTimeout;
  }

  public void setShutdownTimeout(long shutdownTimeout) {
    this.shutdownTimeout = shutdownTimeout;
  }

  public String getMaxRecordBytes() {
    return maxRecordBytes;
  }

  public void setMaxRecordBytes(String maxRecordBytes) {
    this.maxRecordBytes = maxRecordBytes;
  }

  public int getMaxNestingDepth() {
    return maxNestingDepth;
  }

  public void setMaxNestingDepth(int maxNestingDepth) {
    this.maxNestingDepth = maxNestingDepth;
  }

  public int getMaxColumns() {
    return maxColumns;
  }

  public void setMaxColumns(int maxColumns) {
    this.maxColumns = maxColumns;
  }

  public @Nullable LoadMode getMode() {
    return mode;
  }

  public void setMode(@Nullable LoadMode mode) {
    this.mode = mode;
  }

  public Operation getOperation() {
    return operation;
  }

  public void setOperation(Operation operation) {
    this.operation = operation;
  }

  public @Nullable String getOperationField() {
    return operationField;
  }

  public void setOperationField(@Nullable String operationField) {
    this.operationField = operationField;
  }

  public @Nullable String getBeforeField() {
    return beforeField;
  }

  public void setBeforeField(@Nullable String beforeField) {
    this.beforeField = beforeField;
  }

  public @Nullable String getOperationColumn() {
    return operationColumn;
  }

  public void setOperationColumn(@Nullable String operationColumn) {
    this.operationColumn = operationColumn;
  }

  public @Nullable String getKeyColumns() {
    return keyColumns;
  }

  public void setKeyColumns(@Nullable String keyColumns) {
    this.keyColumns = keyColumns;
  }

  public UpdateMode getUpdateMode() {
    return updateMode;
  }

  public void setUpdateMode(UpdateMode updateMode) {
    this.updateMode = updateMode;
  }

  public boolean isPartialUpdates() {
    return partialUpdates;
  }

  public void setPartialUpdates(boolean partialUpdates) {
    this.partialUpdates = partialUpdates;
  }

  public @Nullable String getSequenceColumn() {
    return sequenceColumn;
  }

  public void setSequenceColumn(@Nullable String sequenceColumn) {
    this.sequenceColumn = sequenceColumn;
  }

  public @Nullable String getSoftDeleteColumn() {
    return softDeleteColumn;
  }

  public void setSoftDeleteColumn(@Nullable String softDeleteColumn) {
    this.softDeleteColumn = softDeleteColumn;
  }

  public MergeSource getMergeSource() {
    return mergeSource;
  }

  public void setMergeSource(MergeSource mergeSource) {
    this.mergeSource = mergeSource;
  }

  public BodyFormat getBodyFormat() {
    return bodyFormat;
  }

  public void setBodyFormat(BodyFormat bodyFormat) {
    this.bodyFormat = bodyFormat;
  }

  public String getUnavailableValuePlaceholder() {
    return unavailableValuePlaceholder;
  }

  public void setUnavailableValuePlaceholder(String unavailableValuePlaceholder) {
    this.unavailableValuePlaceholder = unavailableValuePlaceholder;
  }

  public EventAction getOnSchemaChange() {
    return onSchemaChange;
  }

  public void setOnSchemaChange(EventAction onSchemaChange) {
    this.onSchemaChange = onSchemaChange;
  }

  public EventAction getOnTruncate() {
    return onTruncate;
  }

  public void setOnTruncate(EventAction onTruncate) {
    this.onTruncate = onTruncate;
  }

  public boolean isApplyDrops() {
    return applyDrops;
  }

  public void setApplyDrops(boolean applyDrops) {
    this.applyDrops = applyDrops;
  }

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

  public String getRowField() {
    return rowField;
  }

  public void setRowField(String rowField) {
    this.rowField = rowField;
  }

  public Map<String, Object> getColumnMap() {
    return columnMap;
  }

  public void setColumnMap(Map<String, Object> columnMap) {
    this.columnMap = new LinkedHashMap<>(columnMap);
  }

  public @Nullable Boolean getIgnoreMissingFields() {
    return ignoreMissingFields;
  }

  public void setIgnoreMissingFields(@Nullable Boolean ignoreMissingFields) {
    this.ignoreMissingFields = ignoreMissingFields;
  }

  public String getTimeZone() {
    return timeZone;
  }

  public void setTimeZone(String timeZone) {
    this.timeZone = timeZone;
  }

  public @Nullable String getDateFormat() {
    return dateFormat;
  }

  public void setDateFormat(@Nullable String dateFormat) {
    this.dateFormat = dateFormat;
  }

  public @Nullable String getTimestampFormat() {
    return timestampFormat;
  }

  public void setTimestampFormat(@Nullable String timestampFormat) {
    this.timestampFormat = timestampFormat;
  }

  public String getDecimalSeparator() {
    return decimalSeparator;
  }

  public void setDecimalSeparator(String decimalSeparator) {
    this.decimalSeparator = decimalSeparator;
  }

  public @Nullable String getGroupingSeparator() {
    return groupingSeparator;
  }

  public void setGroupingSeparator(@Nullable String groupingSeparator) {
    this.groupingSeparator = groupingSeparator;
  }

  public boolean isRoundDecimals() {
    return roundDecimals;
  }

  public void setRoundDecimals(boolean roundDecimals) {
    this.roundDecimals = roundDecimals;
  }

  public @Nullable OnRecordError getOnRecordError() {
    return onRecordError;
  }

  public void setOnRecordError(@Nullable OnRecordError onRecordError) {
    this.onRecordError = onRecordError;
  }

  public @Nullable String getErrorEndpoint() {
    return errorEndpoint;
  }

  public void setErrorEndpoint(@Nullable String errorEndpoint) {
    this.errorEndpoint = errorEndpoint;
  }
}
