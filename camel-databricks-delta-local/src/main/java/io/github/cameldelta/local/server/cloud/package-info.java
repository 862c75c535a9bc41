/** The upload calls of ADLS, Google Cloud Storage and DBFS, and the token services before them. */
@NullMarked
package io.github.cameldelta.local.server.cloud;

import org.jspecify.annotations.NullMarked;
