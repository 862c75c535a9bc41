/** Loads account records into a new Delta table, staged in S3. */
@NullMarked
package io.github.cameldelta.examples.bulkload;

import org.jspecify.annotations.NullMarked;
