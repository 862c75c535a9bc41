package io.github.cameldelta.warehouse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to the warehouse. Every failure leaves it as a {@link WarehouseException}. */
final class Session {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private final Connection connection;
  private final List<String> secrets;
  private final Duration queryTimeout;
  private volatile @Nullable Statement running;

  Session(Connection connection, List<String> secrets, Duration queryTimeout) {
    this.connection = connection;
    this.secrets = secrets;
    this.queryTimeout = queryTimeout;
  }

  /** The rows of the result, if there is one, as text. A NULL is empty. */
  List<List<String>> execute(String sql) {
    Statement statement = null;
    try {
      statement = connection.createStatement();
      running = statement;
      // Rounded up, since no time at all would mean no limit.
      statement.setQueryTimeout((int) queryTimeout.plusMillis(999).toSeconds());
      return statement.execute(sql) ? rowsOf(statement.getResultSet()) : List.of();
    } catch (SQLException | RuntimeException e) {
      WarehouseException failure = Errors.ofStatement(ErrorText.of(e, sql, secrets));
      if (failure.kind() == WarehouseException.Kind.NO_ANSWER) {
        cancel();
      }
      throw failure;
    } finally {
      running = null;
      // The outcome is settled by now, and must not be replaced by a failure to tidy up.
      quietly("close a statement", statement);
    }
  }

  private static List<List<String>> rowsOf(ResultSet result) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    int width = result.getMetaData().getColumnCount();
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int column = 1; column <= width; column++) {
        row.add(Objects.toString(result.getString(column), ""));
      }
      rows.add(row);
    }
    return rows;
  }

  /** Asks the warehouse to stop the running statement, if any. Any thread may call it. */
  void cancel() {
    Statement statement = running;
    if (statement != null) {
      quietly("cancel a statement", statement::cancel);
    }
  }

  void close() {
    quietly("close a session", connection);
  }

  private static void quietly(String action, @Nullable AutoCloseable step) {
    try {
      if (step != null) {
        step.close();
      }
    } catch (Exception e) {
      LOG.debug("Cannot {}: {}", action, e.getClass().getName());
    }
  }
}
