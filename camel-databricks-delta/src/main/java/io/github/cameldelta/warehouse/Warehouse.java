package io.github.cameldelta.warehouse;

import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs statements on a SQL warehouse or cluster. It connects only when there is one to run. */
public final class Warehouse implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Warehouse.class);

  private final SessionPool sessions;

  public Warehouse(ConnectionSettings settings) {
    sessions = new SessionPool(settings);
  }

  /**
   * Runs a statement once, and returns its small result as text.
   *
   * @throws WarehouseException if it fails
   */
  public List<List<String>> execute(String sql) {
    // The first word only, since the rest may hold key values.
    LOG.debug("Running {}", sql.split("\\W", 2)[0]);
    Session session = sessions.borrow();
    boolean usable = false;
    try {
      List<List<String>> rows = session.execute(sql);
      usable = true;
      return rows;
    } catch (WarehouseException e) {
      usable = e.kind() != Kind.SESSION_LOST && e.kind() != Kind.NO_ANSWER;
      throw e;
    } finally {
      if (usable) {
        sessions.giveBack(session);
      } else {
        sessions.discard(session);
      }
    }
  }

  SessionPool sessions() {
    return sessions;
  }

  /** An open session can keep a billed warehouse from stopping. */
  public void closeSessionsIdleFor(Duration time) {
    sessions.closeIdleFor(time);
  }

  /** Cancels what is running, and closes every session. */
  @Override
  public void close() {
    sessions.close();
  }
}
