package io.github.cameldelta.local;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Open-source Spark and Delta Lake in a JVM of their own, behind the wire protocols of the
 * Databricks JDBC driver. It is a stand-in for tests and trials, and is not Databricks.
 *
 * <p>The system property {@code local.warehouse.jar} must name the runnable jar. The warehouse ends
 * when it is closed, or when the JVM that started it ends in any way. All methods are safe to call
 * from several threads.
 */
public final class LocalWarehouse implements AutoCloseable {
  private final WarehouseProcess process;
  private final String token;
  private final String httpUrl;
  private final LauncherSession session;
  private final Inspector inspector;
  private volatile boolean closed;

  private LocalWarehouse(WarehouseProcess process, String token) {
    this.process = process;
    this.token = token;
    this.httpUrl = process.url().replaceFirst("jdbc:databricks://([^/]+)/.*", "http://$1");
    this.session = new LauncherSession(process.url(), token);
    this.inspector = new Inspector(httpUrl, token);
  }

  /**
   * Starts a warehouse on a free port, and returns when it is ready.
   *
   * @param dataDirectory created if missing; tables already in it are kept
   * @throws IllegalStateException if it cannot start, with the reason
   */
  public static LocalWarehouse start(Path dataDirectory) {
    String token = "local-" + UUID.randomUUID();
    return new LocalWarehouse(WarehouseProcess.start(dataDirectory, token), token);
  }

  /**
   * This JVM's shared warehouse. It starts at the first call, in a temporary directory that is
   * deleted when the JVM exits. There is no need to close it.
   */
  public static LocalWarehouse shared() {
    return SharedWarehouse.get();
  }

  /** The URL for {@link Protocol#STATEMENT_EXECUTION}. */
  public String jdbcUrl() {
    return jdbcUrl(Protocol.STATEMENT_EXECUTION);
  }

  /** The URL holds no secret: pass {@link #token()} as the property {@code PWD}. */
  public String jdbcUrl(Protocol protocol) {
    return switch (protocol) {
      case STATEMENT_EXECUTION -> process.url();
      case THRIFT -> process.url().replace("UseThriftClient=0", "UseThriftClient=1");
    };
  }

  /** The access token, which is new at each start. */
  public String token() {
    return token;
  }

  /** The endpoint for an S3 client in path style. Any access key is accepted. */
  public String s3Endpoint() {
    return httpUrl;
  }

  /**
   * Runs a statement through the driver. All calls share one session, so USE and SET last.
   *
   * @return the rows, with each cell as text and null for NULL; the counts of a write as one row;
   *     no rows for DDL. A timestamp reads {@code 2024-03-01 12:30:00.5} in the session's zone,
   *     which starts as UTC. BINARY is Base64, and a nested value is JSON.
   * @throws IllegalStateException if the statement fails, with the server's message
   */
  public List<List<String>> sql(String statement) {
    return session.run(statement);
  }

  /** The statements received, oldest first and with credentials hidden, but not {@link #sql}'s. */
  public List<String> statements() {
    return inspector.statements();
  }

  /** How many sessions are open, besides that of {@link #sql}. */
  public int openSessions() {
    return inspector.openSessions();
  }

  /**
   * The sorted, relative names of all files under a {@code /Volumes/...} or {@code s3://...}
   * location.
   *
   * @throws IllegalArgumentException if there is no such volume or bucket
   */
  public List<String> files(String location) {
    return inspector.files(location);
  }

  /** Stops the warehouse and keeps its data. Closing twice is harmless. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try {
        session.close();
      } finally {
        process.stop();
      }
    }
  }

  boolean isClosed() {
    return closed;
  }
}
