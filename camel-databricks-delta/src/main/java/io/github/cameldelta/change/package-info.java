/** Internal: a change to one row, and a batch of changes. */
@NullMarked
package io.github.cameldelta.change;

import org.jspecify.annotations.NullMarked;
