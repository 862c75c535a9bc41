/** Internal: one ordered queue of batches per table, with back-pressure and retries. */
@NullMarked
package io.github.cameldelta.lane;

import org.jspecify.annotations.NullMarked;
