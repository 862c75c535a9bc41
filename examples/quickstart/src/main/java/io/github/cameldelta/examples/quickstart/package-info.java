/** Loads one JSON file into a Delta table, and prints the table. */
@NullMarked
package io.github.cameldelta.examples.quickstart;

import org.jspecify.annotations.NullMarked;
