/** Internal: changes tables. DDL, then stage, run and purge. */
@NullMarked
package io.github.cameldelta.load;

import org.jspecify.annotations.NullMarked;
