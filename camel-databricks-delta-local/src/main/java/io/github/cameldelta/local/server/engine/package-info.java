/** Internal: sessions, running statements and their results, whatever the protocol. */
@NullMarked
package io.github.cameldelta.local.server.engine;

import org.jspecify.annotations.NullMarked;
