/** Internal: the data directory, and the names and files kept in it. */
@NullMarked
package io.github.cameldelta.local.server.store;

import org.jspecify.annotations.NullMarked;
