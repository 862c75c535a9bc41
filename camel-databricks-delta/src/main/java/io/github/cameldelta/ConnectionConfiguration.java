package io.github.cameldelta;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options that say where the warehouse is, and how to sign in to it. */
@UriParams
public abstract class ConnectionConfiguration {

  @UriParam(
      label = "connection",
      description =
          "The warehouse's JDBC URL, as Databricks shows it, without any secret. Required.")
  private @Nullable String jdbcUrl;

  @UriParam(
      label = "security",
      secret = true,
      description =
          "A personal access token, or file:path to read one anew for each connection."
              + " Required.")
  private @Nullable String token;

  @UriParam(
      label = "connection,advanced",
      prefix = "jdbc.",
      multiValue = true,
      description = "Further driver properties and session settings, as jdbc.name=value.")
  private Map<String, Object> jdbc = new LinkedHashMap<>();

  ConnectionConfiguration() {}

  public @Nullable String getJdbcUrl() {
    return jdbcUrl;
  }

  public void setJdbcUrl(@Nullable String jdbcUrl) {
    this.jdbcUrl = jdbcUrl;
  }

  public @Nullable String getToken() {
    return token;
  }

  public void setToken(@Nullable String token) {
    this.token = token;
  }

  public Map<String, Object> getJdbc() {
    return jdbc;
  }

  public void setJdbc(Map<String, Object> jdbc) {
    this.jdbc = new LinkedHashMap<>(jdbc);
  }
}
