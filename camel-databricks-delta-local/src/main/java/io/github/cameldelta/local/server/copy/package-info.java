/** Internal: COPY INTO. */
@NullMarked
package io.github.cameldelta.local.server.copy;

import org.jspecify.annotations.NullMarked;
