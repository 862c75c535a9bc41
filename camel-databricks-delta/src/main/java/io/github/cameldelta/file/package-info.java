/** Internal: rows as a file that the warehouse can read. */
@NullMarked
package io.github.cameldelta.file;

import org.jspecify.annotations.NullMarked;
