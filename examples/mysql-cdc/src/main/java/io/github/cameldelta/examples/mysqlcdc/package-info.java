/** Mirrors a MySQL table into Delta from the binary log. */
@NullMarked
package io.github.cameldelta.examples.mysqlcdc;

import org.jspecify.annotations.NullMarked;
