package io.github.cameldelta.observe;

import io.github.cameldelta.api.TableStatus;
import io.github.cameldelta.api.TableStatus.Count;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.util.StringHelper;

/** A table's status as named numbers and text, so that every view of it uses the same names. */
public final class StatusFields {

  private StatusFields() {}

  /** Each value is a {@code String} or a {@code Long}, and every status has the same names. */
  public static Map<String, Object> of(TableStatus status) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table", status.table());
    fields.put("workspace", status.workspace());
    fields.put("state", status.state().name());
    fields.put("lastError", Objects.toString(status.lastError(), ""));
    fields.put("pendingRows", status.pendingRows());
    fields.put("pendingBytes", status.pendingBytes());
    fields.put("oldestPendingMillis", status.oldestPending().toMillis());
    fields.put("currentLoadMillis", status.currentLoad().toMillis());
    for (Count count : Count.values()) {
      fields.put(StringHelper.dashToCamelCase(nameOf(count, '-')), status.count(count));
    }
    return fields;
  }

  static String nameOf(Count count, char joint) {
    return count.name().toLowerCase(Locale.ROOT).replace('_', joint);
  }
}
