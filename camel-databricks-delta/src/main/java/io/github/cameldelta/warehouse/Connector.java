package io.github.cameldelta.warehouse;

import com.databricks.client.jdbc.Driver;
import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** Signs in. */
final class Connector {
  private Connector() {}

  static Session open(ConnectionSettings settings) {
    Properties properties = settings.toProperties();
    List<String> secrets = ConnectionSettings.secretsIn(properties);
    try {
      Connection connection =
          settings.signIn() instanceof SignIn.Pool pool
              ? BorrowedConnection.from(pool.dataSource(), settings.allowedPath())
              // Not through DriverManager, which cannot see the driver under some class loaders.
              : Driver.getInstance().connect(settings.url().text(), properties);
      if (connection == null) {
        throw new WarehouseException(
            Kind.FATAL,
            "",
            "the driver does not accept jdbcUrl. Copy it from the warehouse's connection details");
      }
      return new Session(connection, secrets, settings.queryTimeout());
    } catch (WarehouseException e) {
      throw e;
    } catch (SQLException | RuntimeException e) {
      throw SignInErrors.of(ErrorText.of(e, "", secrets), settings);
    }
  }
}
