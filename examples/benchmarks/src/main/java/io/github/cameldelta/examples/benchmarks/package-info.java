/** Benchmarks, each of which compares the component with a plain way to do the same job. */
@NullMarked
package io.github.cameldelta.examples.benchmarks;

import org.jspecify.annotations.NullMarked;
