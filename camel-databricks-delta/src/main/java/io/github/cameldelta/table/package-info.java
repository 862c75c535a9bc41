/** Internal: names, column types, value conversion and drift. Nothing here does I/O. */
@NullMarked
package io.github.cameldelta.table;

import org.jspecify.annotations.NullMarked;
