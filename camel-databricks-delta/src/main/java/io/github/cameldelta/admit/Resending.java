package io.github.cameldelta.admit;

import io.github.cameldelta.api.DatabricksDeltaConstants;
import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.spool.RejectsFile;
import io.github.cameldelta.spool.TableKey;
import io.github.cameldelta.table.TableName;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;

/** Sends a table's rejects file in again, through the endpoint that loads the table. */
public final class Resending {

  private Resending() {}

  /** Returns how many records were loaded. One at a time, or two could load the same file. */
  public static synchronized long resend(
      CamelContext context, List<Admission> endpoints, TableName table) {
    List<Admission> holders =
        endpoints.stream().filter(endpoint -> holdsRejects(endpoint, table)).toList();
    if (holders.isEmpty()) {
      return 0;
    }
    Admission endpoint = onlyOne(holders, table);
    RejectsFile rejects = rejectsOf(endpoint, table);
    OptionsByTable options = endpoint.settings().options();
    if (options.all().stream().anyMatch(each -> each.run() != null)) {
      throw refusal(
          table, rejects, "its endpoint's truncateTarget, preSql or postSql would run too");
    }
    // What an earlier attempt left comes first, since it is older.
    boolean resumed = rejects.isSetAside();
    boolean hasNewer = resumed && Files.exists(rejects.path());
    long loaded = load(context, endpoint, rejects);
    return hasNewer ? loaded + load(context, endpoint, rejects) : loaded;
  }

  private static boolean holdsRejects(Admission endpoint, TableName table) {
    RejectsFile rejects = rejectsOf(endpoint, table);
    return endpoint.targets().reaches(keyOf(endpoint, table))
        && (rejects.isSetAside() || Files.exists(rejects.path()));
  }

  private static Admission onlyOne(List<Admission> holders, TableName table) {
    List<Admission> feeders =
        holders.stream()
            .filter(endpoint -> table.isFull() && endpoint.targets().feeds(keyOf(endpoint, table)))
            .toList();
    List<Admission> best = feeders.isEmpty() ? holders : feeders;
    if (best.size() > 1) {
      throw refusal(
          table,
          rejectsOf(best.get(0), table),
          "%d endpoints load it, each with options of its own".formatted(best.size()));
    }
    return best.get(0);
  }

  private static long load(CamelContext context, Admission endpoint, RejectsFile rejects) {
    Exchange exchange = new DefaultExchange(context);
    exchange.getIn().setBody(rejects.setAside().toFile());
    exchange.getIn().setHeader(DatabricksDeltaConstants.FLUSH, true);
    CompletableFuture<Exchange> done = new CompletableFuture<>();
    endpoint.process(exchange, sync -> done.complete(exchange));
    if (done.join().getException() instanceof RuntimeException failure) {
      throw failure;
    }
    rejects.dropSetAside();
    return exchange.getMessage().getHeader(DatabricksDeltaConstants.ROW_COUNT, Long.class);
  }

  private static TableKey keyOf(Admission endpoint, TableName table) {
    return new TableKey(endpoint.settings().workspace(), table);
  }

  private static RejectsFile rejectsOf(Admission endpoint, TableName table) {
    return endpoint.pipeline().outlet().batching().spool().rejects(keyOf(endpoint, table));
  }

  private static DatabricksDeltaException refusal(
      TableName table, RejectsFile rejects, String why) {
    return new DatabricksDeltaException(
        "Cannot resend the rejects of %s: %s. Move %s away, and send it through a route."
            .formatted(table, why, rejects.path()));
  }
}
