package io.github.cameldelta.api;

/** Where the keys for S3 come from. */
public enum S3Authentication {
  /** The AWS SDK's default chain. */
  DEFAULT,
  /** {@code s3AccessKey} and {@code s3SecretKey}. */
  KEYS,
  /** The role of the EC2 instance. */
  INSTANCE_PROFILE,
  /** Nowhere: requests are not signed. */
  NONE
}
