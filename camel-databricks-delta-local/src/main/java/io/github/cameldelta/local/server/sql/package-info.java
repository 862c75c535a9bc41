/** Internal: SQL text, its tokens and its errors. */
@NullMarked
package io.github.cameldelta.local.server.sql;

import org.jspecify.annotations.NullMarked;
