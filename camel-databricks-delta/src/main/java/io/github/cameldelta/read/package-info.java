/** Internal: what a consumer reads, and its cursors. */
@NullMarked
package io.github.cameldelta.read;

import org.jspecify.annotations.NullMarked;
