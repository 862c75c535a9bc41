package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.Protocol;
import io.github.cameldelta.local.server.sql.Redaction;
import io.github.cameldelta.local.server.sql.SqlError;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The latest statements, with their secrets hidden. The oldest go when it is full. */
public final class StatementLog {
  private static final int MAX_ENTRIES = 100_000;
  private static final long MAX_CHARACTERS = 32 << 20;

  private final Map<UUID, Entry> entries = new LinkedHashMap<>();
  private long characters;

  /** An error is given by class and state only, as its message may quote the statement. */
  public record Entry(
      String text,
      Protocol protocol,
      UUID sessionId,
      String queryTags,
      String startedAt,
      Outcome.State state,
      @Nullable String endedAt,
      @Nullable String errorClass,
      @Nullable String sqlState) {

    private Entry ended(Outcome outcome) {
      SqlError error = outcome.error();
      return new Entry(
          text,
          protocol,
          sessionId,
          queryTags,
          startedAt,
          outcome.state(),
          Instant.now().toString(),
          error == null ? null : error.errorClass(),
          error == null ? null : error.sqlState());
    }
  }

  /** Oldest first. */
  public synchronized List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  synchronized void started(UUID id, Session session, String sql) {
    var entry =
        new Entry(
            Redaction.redact(sql),
            session.client().protocol(),
            session.id(),
            session.settings().queryTags(),
            Instant.now().toString(),
            Outcome.State.RUNNING,
            null,
            null,
            null);
    entries.put(id, entry);
    characters += entry.text().length();
    Iterator<Entry> oldestFirst = entries.values().iterator();
    while (entries.size() > MAX_ENTRIES || characters > MAX_CHARACTERS) {
      characters -= oldestFirst.next().text().length();
      oldestFirst.remove();
    }
  }

  synchronized void ended(UUID id, Outcome outcome) {
    entries.computeIfPresent(id, (key, entry) -> entry.ended(outcome));
  }
}
