package io.github.cameldelta.warehouse;

import com.databricks.client.jdbc.Driver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Signs in. */
final class Connector {
  private Connector() {}

  static Session open(ConnectionSettings settings) {
    String token = settings.token().reveal();
    try {
      // Not through DriverManager, which cannot see the driver under some class loaders.
      Connection connection =
          Driver.getInstance().connect(settings.url().text(), settings.toProperties(token));
      if (connection == null) {
        throw new WarehouseException(
            WarehouseException.Kind.FATAL,
            "",
            "the driver does not accept jdbcUrl. Copy it from the warehouse's connection details");
      }
      return new Session(connection, List.of(token), settings.queryTimeout());
    } catch (WarehouseException e) {
      throw e;
    } catch (SQLException | RuntimeException e) {
      throw Errors.ofSignIn(ErrorText.of(e, "", List.of(token)), settings.url().workspace());
    }
  }
}
