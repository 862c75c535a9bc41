package io.github.cameldelta.admit;

import io.github.cameldelta.admit.RecordErrors.BadRecord;
import io.github.cameldelta.api.Acknowledge;
import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.api.EventAction;
import io.github.cameldelta.api.Operation;
import io.github.cameldelta.source.BodyReader;
import io.github.cameldelta.source.BodyShape;
import io.github.cameldelta.source.ChangeHeaders;
import io.github.cameldelta.source.Event;
import io.github.cameldelta.source.Event.RowChange;
import io.github.cameldelta.source.RecordSink;
import io.github.cameldelta.source.SourceRecord;
import io.github.cameldelta.source.UnreadableBody;
import io.github.cameldelta.table.Rejection;
import io.github.cameldelta.table.SchemaChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** One exchange on its way in: reads its body, and takes each record where it belongs. */
final class Arrival implements RecordSink, AutoCloseable {
  private final Admission endpoint;
  private final Exchange exchange;
  private final EarlierAttempt attempt;
  private final RecordErrors errors;
  private final Drafts drafts;
  private final Deliveries deliveries;
  private final BodyReader reader;

  Arrival(Admission endpoint, Exchange exchange, EarlierAttempt attempt, Deliveries deliveries) {
    this.deliveries = deliveries;
    this.endpoint = endpoint;
    this.exchange = exchange;
    this.attempt = attempt;
    this.errors = new RecordErrors(endpoint, exchange);
    this.drafts = new Drafts(endpoint.pipeline(), deliveries::announce, this::rejectLate);
    this.reader = new BodyReader(endpoint.settings().limits(), endpoint::seal, this);
  }

  long rejectedCount() {
    return errors.count();
  }

  /** Reads and checks the whole body, and only then hands its rows in. */
  void admit() {
    if (attempt.spentBody()) {
      throw new DatabricksDeltaException(
          "Cannot read the body again: its stream or iterator is used up. Send a list or a file,"
              + " or have the source deliver it anew.");
    }
    try {
      reader.read(exchange.getMessage());
    } catch (UnreadableBody e) {
      throw errors.failure(
          reader.count() + 1, "the body", endpoint.targets().fixed(), e.rejection());
    } finally {
      if (reader.spentBody()) {
        attempt.noteSpentBody();
      }
    }
    Acknowledge mode = endpoint.settings().acknowledge();
    handIn(mode == Acknowledge.SPOOL || (mode == Acknowledge.AUTO && reader.wasSingleRecord()));
  }

  private void handIn(boolean spool) {
    drafts.settle();
    errors.finish();
    deliveries.handIn(drafts.takeAll(), spool);
  }

  @Override
  public void accept(SourceRecord record) {
    Target target = endpoint.targets().fixed();
    BodyShape shape =
        (target != null ? target.options() : endpoint.settings().options().common()).shape();
    Map<?, ?> root = null;
    Event event = null;
    try {
      root = shape.rootOf(record);
      if (root != null && target == null) {
        target = endpoint.targets().routed(record, root);
        if (target.options().shape().getClass() != shape.getClass()) {
          root = target.options().shape().rootOf(record);
        }
      }
      if (root != null && target != null) {
        event = target.options().shape().read(record, root);
        take(record, target, event, target.options().shape().sourceTable(root));
      }
    } catch (Rejection rejection) {
      // The DDL of a table that is not loaded here is no bad record.
      if (root == null || target != null || !shape.isDdl(root)) {
        errors.handle(badRecord(record, root, event), target, rejection);
      }
    }
  }

  private void take(SourceRecord record, Target target, Event event, @Nullable String source) {
    boolean fixed = endpoint.targets().fixed() != null;
    if (event instanceof RowChange change) {
      if (fixed) {
        endpoint.schemaEvents().noteRowFrom(source);
      }
      takeRow(record, target, change);
    } else if (!(fixed && endpoint.schemaEvents().isOtherSource(target, source))
        && applies(target.options().events().onSchemaChange(), "onSchemaChange", target)
        && (!fixed || endpoint.schemaEvents().isSourceOf(target, source))) {
      follow(target, endpoint.schemaEvents().changesFor(target, (Event.Ddl) event));
    }
  }

  private void takeRow(SourceRecord record, Target target, RowChange change) {
    TableOptions options = target.options();
    boolean truncate = change.operation() == Operation.TRUNCATE;
    if (truncate && !applies(options.events().onTruncate(), "onTruncate", target)) {
      return;
    }
    if (options.merge() == null
        && options.operationColumn() == null
        && (truncate || change.operation() == Operation.DELETE)) {
      endpoint.warnings().appendedRemoval(target.table());
      if (truncate && change.row().isEmpty()) {
        return;
      }
    }
    drafts.add(target, options.columnHeaders().addTo(change, record), record.number());
  }

  private boolean applies(EventAction action, String option, Target target) {
    if (action == EventAction.HALT) {
      endpoint.routes().stopSourceOf(exchange, option + "=halt");
      throw new DatabricksDeltaException(
          "Halted at an event for %s, as %s=halt asks. It was not applied; set %s=apply or ignore to go on."
              .formatted(target.table(), option, option));
    }
    return action == EventAction.APPLY;
  }

  /** Rows sent before a schema change are shaped for the old schema, so they must load first. */
  private void follow(Target target, List<SchemaChange> changes) {
    if (changes.isEmpty()) {
      return;
    }
    handIn(endpoint.settings().acknowledge() == Acknowledge.SPOOL);
    deliveries.awaitLoaded(target);
    changes.forEach(change -> endpoint.pipeline().tables().apply(target.table(), change));
  }

  @Override
  public void reject(SourceRecord record, Rejection rejection) {
    errors.handle(badRecord(record, null, null), endpoint.targets().fixed(), rejection);
  }

  private static BadRecord badRecord(
      SourceRecord record, @Nullable Map<?, ?> root, @Nullable Event event) {
    Map<?, ?> fields = root != null && !root.isEmpty() ? root : record.fields();
    return new BadRecord(
        record.number(),
        record.place(),
        record.original(),
        fields != null ? () -> fields : record.original(),
        () -> {
          Map<String, Object> headers = ChangeHeaders.forResending(record);
          if (event instanceof RowChange change) {
            headers.put(DatabricksDeltaConstants.OPERATION, change.operation().label());
          }
          return headers;
        });
  }

  /** The record as it was sent is gone by now, so its row stands for it. */
  private void rejectLate(Target target, long number, RowChange event, Rejection rejection) {
    Map<?, ?> row = event.plainRow();
    Map<String, Object> headers = new HashMap<>();
    headers.put(DatabricksDeltaConstants.OPERATION, event.operation().label());
    if (event.before() != null) {
      headers.put(DatabricksDeltaConstants.BEFORE, event.plainBefore());
    }
    if (!event.keyColumns().isEmpty()) {
      headers.put(DatabricksDeltaConstants.KEY_COLUMNS, event.keyColumns());
    }
    errors.handle(
        new BadRecord(number, "record " + number, () -> row, () -> row, () -> headers),
        target,
        rejection);
  }

  @Override
  public void close() {
    drafts.close();
  }
}
