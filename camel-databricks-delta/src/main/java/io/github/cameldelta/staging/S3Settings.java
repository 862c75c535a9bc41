package io.github.cameldelta.staging;

import io.github.cameldelta.warehouse.Secret;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** How to reach S3. Without keys or a region, the SDK's default chains supply them. */
public record S3Settings(
    @Nullable Secret accessKey,
    @Nullable Secret secretKey,
    @Nullable Secret sessionToken,
    @Nullable String region,
    @Nullable URI endpoint) {

  public S3Settings {
    if (accessKey == null && (secretKey != null || sessionToken != null)) {
      throw new IllegalArgumentException(
          "The option s3AccessKey is missing: s3SecretKey and s3SessionToken need it.");
    }
    if (accessKey != null && secretKey == null) {
      throw new IllegalArgumentException(
          "The option s3SecretKey is missing: s3AccessKey needs it.");
    }
  }
}
