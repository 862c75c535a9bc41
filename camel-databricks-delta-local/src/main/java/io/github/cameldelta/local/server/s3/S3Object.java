package io.github.cameldelta.local.server.s3;

import io.github.cameldelta.local.server.store.Location;

/** The object that a request names. It need not exist. */
record S3Object(String bucket, String key, Location location) {}
