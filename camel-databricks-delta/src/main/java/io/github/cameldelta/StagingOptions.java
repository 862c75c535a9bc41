package io.github.cameldelta;

import static io.github.cameldelta.Options.atLeast;
import static io.github.cameldelta.Options.required;

import io.github.cameldelta.staging.S3Settings;
import io.github.cameldelta.staging.StagingLocation;
import io.github.cameldelta.staging.StagingLocation.Store;
import io.github.cameldelta.staging.StagingSettings;
import io.github.cameldelta.warehouse.Secret;
import java.net.URI;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Checks the staging options. */
final class StagingOptions {
  private static final Set<String> S3 =
      Set.of("s3AccessKey", "s3SecretKey", "s3SessionToken", "s3Region", "stagingEndpoint");

  private StagingOptions() {}

  static StagingSettings check(
      CamelContext context, DatabricksDeltaConfiguration options, Set<String> given) {
    StagingSettings staging = staging(options);
    for (String option : given) {
      if (S3.contains(option) && staging.location().store() != Store.S3) {
        throw Applicability.refusal(option, "a stagingLocation in S3");
      }
    }
    return staging;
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
