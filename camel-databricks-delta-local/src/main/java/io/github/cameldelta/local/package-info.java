/**
 * Starts a local warehouse in a JVM of its own, for tests and programs. This is the module's only
 * public API.
 */
@NullMarked
package io.github.cameldelta.local;

import org.jspecify.annotations.NullMarked;
