/** Internal: the HTTP server's routing, and the endpoints that belong to no wire protocol. */
@NullMarked
package io.github.cameldelta.local.server.http;

import org.jspecify.annotations.NullMarked;
