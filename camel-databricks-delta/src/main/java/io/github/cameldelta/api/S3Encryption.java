package io.github.cameldelta.api;

/** The encryption that uploads to S3 ask for. */
public enum S3Encryption {
  /** None, so that the bucket's default applies. */
  NONE,
  /** With keys that S3 manages. */
  SSE_S3,
  /** With the KMS key {@code s3KmsKeyId}. */
  SSE_KMS
}
