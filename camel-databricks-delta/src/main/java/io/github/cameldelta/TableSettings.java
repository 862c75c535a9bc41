package io.github.cameldelta;

import static io.github.cameldelta.Options.optional;

import io.github.cameldelta.admit.MergeOptions;
import io.github.cameldelta.admit.TableOptions;
import io.github.cameldelta.admit.UniqueOptions;
import io.github.cameldelta.api.BodyFormat;
import io.github.cameldelta.api.LoadMode;
import io.github.cameldelta.api.OnRecordError;
import io.github.cameldelta.api.Operation;
import io.github.cameldelta.source.BodyShape;
import io.github.cameldelta.source.ChangeHeaders;
import io.github.cameldelta.source.ColumnHeaders;
import io.github.cameldelta.source.ColumnMap;
import io.github.cameldelta.source.DebeziumShape;
import io.github.cameldelta.source.FieldPath;
import io.github.cameldelta.source.Placeholder;
import io.github.cameldelta.source.PlainShape;
import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.Drift;
import io.github.cameldelta.table.Names;
import io.github.cameldelta.table.RowRules;
import io.github.cameldelta.table.ValueConverter;
import io.github.cameldelta.table.ValueRules;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * Checks the loading, tables and records options, and fills in the defaults that depend on others.
 */
final class TableSettings {
  private final DatabricksDeltaConfiguration options;
  private final boolean debezium;
  private final boolean merges;

  private TableSettings(DatabricksDeltaConfiguration options) {
    this.options = options;
    this.debezium = options.getBodyFormat() == BodyFormat.DEBEZIUM;
    this.merges = options.getMode() == null ? debezium : options.getMode() == LoadMode.MERGE;
  }

  static TableOptions of(CamelContext context, DatabricksDeltaConfiguration options) {
    TableSettings settings = new TableSettings(options);
    return new TableOptions(
        settings.shape(),
        new ColumnHeaders(Options.texts(options.getColumnHeader())),
        settings.rows(),
        new ValueConverter(settings.values()),
        optional(options.getOperationColumn()),
        settings.merges ? settings.merge() : null,
        settings.merges ? null : settings.unique(),
        RunSettings.of(context, options),
        new TableOptions.Events(
            options.getOnSchemaChange(),
            options.getOnTruncate(),
            options.isApplyDrops(),
            settings.ownColumns()),
        settings.errors());
  }

  private BodyShape shape() {
    Map<String, FieldPath> sources = new LinkedHashMap<>();
    Options.texts(options.getColumnMap())
        .forEach((column, field) -> sources.put(column, FieldPath.parse(field)));
    if (debezium) {
      return new DebeziumShape(
          new Placeholder(options.getUnavailableValuePlaceholder()), new ColumnMap(sources));
    }
    return new PlainShape(
        ChangeHeaders.commaSeparated(
                Objects.requireNonNullElse(optional(options.getRowField()), "/"))
            .stream()
            .map(FieldPath::parse)
            .toList(),
        path(options.getOperationField()),
        path(options.getBeforeField()),
        new ColumnMap(sources),
        merges ? options.getOperation() : Operation.INSERT);
  }

  private static @Nullable FieldPath path(@Nullable String option) {
    String text = optional(option);
    return text == null ? null : FieldPath.parse(text);
  }

  private RowRules rows() {
    Drift drift = options.isDataDrift() ? Drift.ADD_COLUMNS : Drift.NONE;
    drift = options.isAutoCreateTable() ? Drift.CREATE_TABLES : drift;
    Map<String, ColumnType> types = new HashMap<>();
    Options.texts(options.getColumnType())
        .forEach((column, type) -> types.put(Names.fold(column), columnType(column, type)));
    return new RowRules(
        drift,
        Objects.requireNonNullElse(options.getIgnoreMissingFields(), drift != Drift.NONE),
        types,
        Options.atLeast(1, "maxColumns", options.getMaxColumns()),
        Options.size("maxRecordBytes", options.getMaxRecordBytes()));
  }

  private static ColumnType columnType(String column, String text) {
    ColumnType type = ColumnType.parse(text);
    if (type instanceof ColumnType.Unsupported
        || type instanceof ColumnType.CollatedText
        || (type instanceof ColumnType.Decimal decimal && !decimal.isValid())) {
      throw Options.invalid(
          "columnType." + column, text, "it must be a simple type, such as DATE or DECIMAL(12,2)");
    }
    return type;
  }

  private ValueRules values() {
    ZoneId zone;
    try {
      zone = ZoneId.of(options.getTimeZone());
    } catch (DateTimeException e) {
      throw Options.invalid(
          "timeZone", options.getTimeZone(), "it must be a zone such as Europe/Paris");
    }
    String grouping = options.getGroupingSeparator();
    return new ValueRules(
        zone,
        optional(options.getDateFormat()),
        optional(options.getTimestampFormat()),
        Options.separator("decimalSeparator", options.getDecimalSeparator()),
        grouping == null ? null : Options.separator("groupingSeparator", grouping),
        options.isRoundDecimals());
  }

  private MergeOptions merge() {
    List<String> keys = ChangeHeaders.commaSeparated(Objects.toString(options.getKeyColumns(), ""));
    List<String> roles = Stream.concat(keys.stream(), filledColumns()).map(Names::fold).toList();
    if (Set.copyOf(roles).size() < roles.size()) {
      throw new IllegalArgumentException(
          "Cannot use one column twice among keyColumns, sequenceColumn, softDeleteColumn and"
              + " operationColumn.");
    }
    return new MergeOptions(
        keys,
        options.getUpdateMode(),
        options.isPartialUpdates(),
        optional(options.getSequenceColumn()),
        optional(options.getSoftDeleteColumn()),
        options.getMergeSource());
  }

  private @Nullable UniqueOptions unique() {
    List<String> columns =
        ChangeHeaders.commaSeparated(Objects.toString(options.getUniqueColumns(), ""));
    return columns.isEmpty() ? null : new UniqueOptions(columns, options.getMergeSource());
  }

  private Stream<String> filledColumns() {
    return Stream.of(
            options.getSequenceColumn(),
            options.getSoftDeleteColumn(),
            options.getOperationColumn())
        .flatMap(column -> Stream.ofNullable(optional(column)));
  }

  private Set<String> ownColumns() {
    return Stream.concat(
            filledColumns(),
            Stream.of(options.getColumnMap(), options.getColumnHeader())
                .flatMap(sources -> Options.texts(sources).keySet().stream()))
        .map(Names::fold)
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Debezium's consumer skips an exchange that fails, so there a bad record is kept instead. */
  private TableOptions.Errors errors() {
    String endpoint = optional(options.getErrorEndpoint());
    OnRecordError usual = endpoint != null || debezium ? OnRecordError.SEND : OnRecordError.FAIL;
    return new TableOptions.Errors(
        Objects.requireNonNullElse(options.getOnRecordError(), usual),
        endpoint,
        options.isIgnoreMissingTable());
  }
}
