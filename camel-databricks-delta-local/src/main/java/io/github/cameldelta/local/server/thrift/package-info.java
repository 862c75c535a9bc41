/** Internal: the Thrift protocol over HTTP. */
@NullMarked
package io.github.cameldelta.local.server.thrift;

import org.jspecify.annotations.NullMarked;
