package io.github.cameldelta;

import static io.github.cameldelta.Options.absolute;
import static io.github.cameldelta.Options.atLeast;
import static io.github.cameldelta.Options.duration;
import static io.github.cameldelta.Options.required;

import io.github.cameldelta.warehouse.ConnectionSettings;
import io.github.cameldelta.warehouse.JdbcUrl;
import io.github.cameldelta.warehouse.Secret;
import java.util.Set;
import org.apache.camel.CamelContext;

/** Checks the connection options. */
final class ConnectionOptions {
  private static final int DEFAULT_POOL_SIZE = 8;

  private ConnectionOptions() {}

  static ConnectionSettings check(
      CamelContext context, DatabricksDeltaConfiguration options, Set<String> given) {
    int poolSize = atLeast(0, "connectionPoolSize", options.getConnectionPoolSize());
    String spool = options.getSpoolDirectory();
    return new ConnectionSettings(
        JdbcUrl.parse(
            required(
                "jdbcUrl",
                options.getJdbcUrl(),
                "the JDBC URL in the warehouse's connection details")),
        new Secret("token", required("token", options.getToken(), "a personal access token")),
        Options.texts(options.getJdbc()),
        poolSize == 0 ? DEFAULT_POOL_SIZE : poolSize,
        Options.rate("queriesPerSecond", options.getQueriesPerSecond()),
        duration("queryTimeout", options.getQueryTimeout()),
        spool == null
            ? absolute(System.getProperty("java.io.tmpdir"))
            : absolute(spool).resolve("scratch"));
  }
}
