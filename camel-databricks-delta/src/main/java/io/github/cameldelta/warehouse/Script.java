package io.github.cameldelta.warehouse;

import java.util.List;

/** A user's statements, and how many of them have run. */
public final class Script {
  private final Warehouse warehouse;
  private final List<String> statements;
  private int done;

  public Script(Warehouse warehouse, List<String> statements) {
    this.warehouse = warehouse;
    this.statements = statements;
  }

  public int done() {
    return done;
  }

  /**
   * Runs the rest, in a session that is then closed, since a USE or a SET must not reach a load.
   *
   * @throws WarehouseException at the first that fails
   */
  public void resume() {
    if (done == statements.size()) {
      return;
    }
    SessionPool sessions = warehouse.sessions();
    Session session = sessions.borrowNew();
    try {
      while (true) {
        session.execute(statements.get(done));
        if (++done == statements.size()) {
          return;
        }
        sessions.awaitTurn();
      }
    } finally {
      sessions.retire(session);
    }
  }
}
