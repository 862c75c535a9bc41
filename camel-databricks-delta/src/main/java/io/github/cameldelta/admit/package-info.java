/** Internal: accepts an exchange. Checks its records, routes errors, and completes it. */
@NullMarked
package io.github.cameldelta.admit;

import org.jspecify.annotations.NullMarked;
