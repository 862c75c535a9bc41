/** The consumer's cursors. */
@NullMarked
package io.github.cameldelta.read;

import org.jspecify.annotations.NullMarked;
