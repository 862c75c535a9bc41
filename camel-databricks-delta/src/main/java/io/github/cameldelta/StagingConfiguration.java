package io.github.cameldelta;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options that say where files wait for the warehouse, and in what form. */
@UriParams
public abstract class StagingConfiguration extends ConnectionConfiguration {

  @UriParam(
      label = "staging",
      description =
          "Where files wait for the warehouse: /Volumes/catalog/schema/volume/path or"
              + " s3://bucket/path. Required.")
  private @Nullable String stagingLocation;

  @UriParam(
      label = "staging",
      defaultValue = "camel",
      description = "What the names of staged files start with. It may hold slashes.")
  private String stagingFilePrefix = "camel";

  @UriParam(
      label = "staging",
      defaultValue = "true",
      description = "Whether a staged file is deleted once it is loaded.")
  private boolean purgeStagedFiles = true;

  @UriParam(
      label = "staging",
      description =
          "Another address for S3: a private link, a compatible store or the local warehouse.")
  private @Nullable String stagingEndpoint;

  @UriParam(
      label = "staging,advanced",
      defaultValue = "4",
      description = "How many batches are staged ahead of their loads, or purged, at once.")
  private int uploadThreads = 4;

  @UriParam(
      label = "security",
      secret = true,
      description = "The access key for S3. Without one, the AWS SDK's default chain is used.")
  private @Nullable String s3AccessKey;

  @UriParam(label = "security", secret = true, description = "The secret key for S3.")
  private @Nullable String s3SecretKey;

  @UriParam(
      label = "security",
      secret = true,
      description = "The session token, for temporary S3 keys.")
  private @Nullable String s3SessionToken;

  @UriParam(
      label = "staging",
      description = "The bucket's region. Without it, the AWS SDK's default chain is used.")
  private @Nullable String s3Region;

  StagingConfiguration() {}

  public @Nullable String getStagingLocation() {
    return stagingLocation;
  }

  public void setStagingLocation(@Nullable String stagingLocation) {
    this.stagingLocation = stagingLocation;
  }

  public String getStagingFilePrefix() {
    return stagingFilePrefix;
  }

  public void setStagingFilePrefix(String stagingFilePrefix) {
    this.stagingFilePrefix = stagingFilePrefix;
  }

  public boolean isPurgeStagedFiles() {
    return purgeStagedFiles;
  }

  public void setPurgeStagedFiles(boolean purgeStagedFiles) {
    this.purgeStagedFiles = purgeStagedFiles;
  }

  public @Nullable String getStagingEndpoint() {
    return stagingEndpoint;
  }

  public void setStagingEndpoint(@Nullable String stagingEndpoint) {
    this.stagingEndpoint = stagingEndpoint;
  }

  public int getUploadThreads() {
    return uploadThreads;
  }

  public void setUploadThreads(int uploadThreads) {
    this.uploadThreads = uploadThreads;
  }

  public @Nullable String getS3AccessKey() {
    return s3AccessKey;
  }

  public void setS3AccessKey(@Nullable String s3AccessKey) {
    this.s3AccessKey = s3AccessKey;
  }

  public @Nullable String getS3SecretKey() {
    return s3SecretKey;
  }

  public void setS3SecretKey(@Nullable String s3SecretKey) {
    this.s3SecretKey = s3SecretKey;
  }

  public @Nullable String getS3SessionToken() {
    return s3SessionToken;
  }

  public void setS3SessionToken(@Nullable String s3SessionToken) {
    this.s3SessionToken = s3SessionToken;
  }

  public @Nullable String getS3Region() {
    return s3Region;
  }

  public void setS3Region(@Nullable String s3Region) {
    this.s3Region = s3Region;
  }
}
