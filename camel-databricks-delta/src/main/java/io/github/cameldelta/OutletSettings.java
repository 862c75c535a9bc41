package io.github.cameldelta;

import static io.github.cameldelta.Options.atLeast;
import static io.github.cameldelta.Options.duration;
import static io.github.cameldelta.Options.required;

import io.github.cameldelta.lane.Batching;
import io.github.cameldelta.lane.RetryPolicy;
import io.github.cameldelta.spool.SpoolDirectory;
import io.github.cameldelta.staging.S3Settings;
import io.github.cameldelta.staging.StagingLocation;
import io.github.cameldelta.staging.StagingSettings;
import io.github.cameldelta.warehouse.ConnectionSettings;
import io.github.cameldelta.warehouse.JdbcUrl;
import io.github.cameldelta.warehouse.Secret;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The connection, staging and batching options, checked. Endpoints that agree on them share
 * batches.
 */
record OutletSettings(ConnectionSettings connection, StagingSettings staging, Batching batching) {
  private static final int DEFAULT_POOL_SIZE = 8;
  private static final String DEFAULT_SPOOL = ".databricks-delta";

  static OutletSettings of(DatabricksDeltaConfiguration options) {
    return new OutletSettings(connection(options), staging(options), batching(options));
  }

  private static ConnectionSettings connection(DatabricksDeltaConfiguration options) {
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
        duration("queryTimeout", options.getQueryTimeout()),
        spool == null
            ? absolute(System.getProperty("java.io.tmpdir"))
            : absolute(spool).resolve("scratch"));
  }

  private static StagingSettings staging(DatabricksDeltaConfiguration options) {
    String location =
        required(
            "stagingLocation",
            options.getStagingLocation(),
            "/Volumes/catalog/schema/volume or s3://bucket/path");
    return new StagingSettings(
        StagingLocation.parse(location, options.getStagingFilePrefix()),
        options.isPurgeStagedFiles(),
        atLeast(1, "uploadThreads", options.getUploadThreads()),
        new S3Settings(
            secret("s3AccessKey", options.getS3AccessKey()),
            secret("s3SecretKey", options.getS3SecretKey()),
            secret("s3SessionToken", options.getS3SessionToken()),
            options.getS3Region(),
            address(options.getStagingEndpoint())));
  }

  private static Batching batching(DatabricksDeltaConfiguration options) {
    if (!(options.getRetryMultiplier() >= 1)) {
      throw new IllegalArgumentException("Cannot use retryMultiplier: it must be at least 1.");
    }
    String spool = options.getSpoolDirectory();
    return new Batching(
        atLeast(1, "batchSize", options.getBatchSize()),
        Options.size("batchBytes", options.getBatchBytes()),
        duration("batchInterval", options.getBatchInterval()),
        duration("backPressureTimeout", options.getBackPressureTimeout()),
        new SpoolDirectory(absolute(spool == null ? DEFAULT_SPOOL : spool)),
        duration("spoolSync", options.getSpoolSync()),
        new RetryPolicy(
            atLeast(1, "retryMaxAttempts", options.getRetryMaxAttempts()),
            duration("retryInitialDelay", options.getRetryInitialDelay()),
            options.getRetryMultiplier(),
            duration("retryMaxDelay", options.getRetryMaxDelay()),
            duration("retryTotalTimeout", options.getRetryTotalTimeout())));
  }

  private static Path absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize();
  }

  private static @Nullable Secret secret(String option, @Nullable String value) {
    return value == null || value.isBlank() ? null : new Secret(option, value);
  }

  private static @Nullable URI address(@Nullable String text) {
    if (text != null && !text.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
      throw new IllegalArgumentException(
          "Cannot use stagingEndpoint: it must be an address such as https://host:port.");
    }
    return text == null ? null : URI.create(text);
  }
}
