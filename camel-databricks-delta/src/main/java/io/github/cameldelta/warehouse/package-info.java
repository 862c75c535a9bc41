/** Internal: sessions, statements, schemas and classified errors. The only JDBC. */
@NullMarked
package io.github.cameldelta.warehouse;

import org.jspecify.annotations.NullMarked;
