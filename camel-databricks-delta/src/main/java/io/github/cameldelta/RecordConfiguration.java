package io.github.cameldelta;

import io.github.cameldelta.api.OnRecordError;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options that say how a record becomes a row, and what is done about a bad one. */
@UriParams
public abstract class RecordConfiguration extends TableConfiguration {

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

  RecordConfiguration() {}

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
