/** Internal: the faults that a test has asked for, and what they do to a request. */
@NullMarked
package io.github.cameldelta.local.server.fault;

import org.jspecify.annotations.NullMarked;
