/** Internal: the part of S3's API that staging needs. */
@NullMarked
package io.github.cameldelta.local.server.s3;

import org.jspecify.annotations.NullMarked;
