/** Internal: Spark's set-up, and the catalog and file systems that plug into it. */
@NullMarked
package io.github.cameldelta.local.server.spark;

import org.jspecify.annotations.NullMarked;
