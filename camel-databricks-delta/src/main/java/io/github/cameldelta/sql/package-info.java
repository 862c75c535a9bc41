/** Internal: statement text and quoting, as pure functions. */
@NullMarked
package io.github.cameldelta.sql;

import org.jspecify.annotations.NullMarked;
