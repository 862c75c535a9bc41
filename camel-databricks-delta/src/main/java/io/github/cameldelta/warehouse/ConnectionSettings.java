package io.github.cameldelta.warehouse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * How to reach a warehouse.
 *
 * @param uploadRoot the directory under which the driver may read files for a Volume
 */
public record ConnectionSettings(
    JdbcUrl url,
    Secret token,
    Map<String, String> driverProperties,
    int poolSize,
    double queriesPerSecond,
    Duration queryTimeout,
    Path uploadRoot) {

  public ConnectionSettings {
    driverProperties.keySet().forEach(name -> JdbcUrl.refuseSecret("jdbc." + name, name));
    driverProperties = Map.copyOf(driverProperties);
  }

  /** What to hand the driver. Whatever the URL also sets, the URL wins. */
  Properties toProperties(String revealedToken) {
    Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    settings.put("AuthMech", "3");
    settings.put("UserAgentEntry", "camel-databricks-delta");
    settings.put("EnableTelemetry", "0");
    // An administrator can change both defaults, and without ANSI mode a bad cast gives a NULL.
    settings.put("ANSI_MODE", "true");
    settings.put("TIMEZONE", "UTC");
    // Or the driver would reduce a MERGE's counts to their sum.
    settings.put("NonRowcountQueryPrefixes", "MERGE");
    // A comma-separated list of plain prefixes, so a path that holds a comma is cut there.
    settings.put("VolumeOperationAllowedLocalPaths", uploadRoot.toString().split(",", -1)[0]);
    settings.putAll(driverProperties);
    settings.put("PWD", revealedToken);
    Properties properties = new Properties();
    properties.putAll(settings);
    return properties;
  }
}
