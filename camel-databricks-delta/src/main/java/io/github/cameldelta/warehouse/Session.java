package io.github.cameldelta.warehouse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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

  private interface Step<T> {
    T take(Statement statement) throws SQLException;
  }

  /** The rows of the result, if there is one, as text. A NULL is empty. */
  List<List<String>> execute(String sql) {
    return run(
        sql,
        statement -> {
          List<List<String>> rows =
              unlessInterrupted(statement.execute(sql))
                  ? rowsOf(statement.getResultSet())
                  : List.of();
          tidyUp(statement);
          return rows;
        });
  }

  /** Returns once the query has ended. {@code onClose} is as for {@link Rows}. */
  Rows query(String sql, Consumer<@Nullable WarehouseException> onClose) {
    return run(
        sql,
        statement ->
            new Rows(
                unlessInterrupted(statement.executeQuery(sql)),
                cause -> classify(cause, sql),
                failure -> {
                  tidyUp(statement);
                  onClose.accept(failure);
                }));
  }

  /**
   * The driver answers an interrupt with an empty result, as if the statement had succeeded. That
   * would pass for a commit, or for a table with nothing new.
   */
  private static <T> T unlessInterrupted(T result) throws SQLException {
    if (Thread.currentThread().isInterrupted()) {
      throw new SQLException("the thread was interrupted", "HY008");
    }
    return result;
  }

  /** The step must close the statement, or see to it that it is closed, unless it fails. */
  private <T> T run(String sql, Step<T> step) {
    Statement statement = null;
    try {
      statement = connection.createStatement();
      running = statement;
      // Rounded up, since no time at all would mean no limit.
      long seconds = queryTimeout.plusMillis(999).toSeconds();
      statement.setQueryTimeout((int) Math.min(seconds, Integer.MAX_VALUE));
      return step.take(statement);
    } catch (SQLException | RuntimeException e) {
      WarehouseException failure = classify(e, sql);
      if (failure.kind() == WarehouseException.Kind.NO_ANSWER) {
        cancel();
      }
      tidyUp(statement);
      throw failure;
    } finally {
      running = null;
    }
  }

  private WarehouseException classify(Exception cause, String sql) {
    return Errors.ofStatement(ErrorText.of(cause, sql, secrets));
  }

  /** The outcome is settled by now, and must not be replaced by a failure to tidy up. */
  private static void tidyUp(@Nullable Statement statement) {
    quietly("close a statement", statement);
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
    // The driver would not send the request for an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try {
      if (step != null) {
        step.close();
      }
    } catch (Exception e) {
      LOG.debug("Cannot {}: {}", action, e.getClass().getName());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
