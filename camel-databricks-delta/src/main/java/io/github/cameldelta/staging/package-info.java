/** Internal: puts a file where the warehouse can read it, and deletes it. */
@NullMarked
package io.github.cameldelta.staging;

import org.jspecify.annotations.NullMarked;
