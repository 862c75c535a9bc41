/** Starts the local warehouse from a test or a program. */
@NullMarked
package io.github.cameldelta.local;

import org.jspecify.annotations.NullMarked;
