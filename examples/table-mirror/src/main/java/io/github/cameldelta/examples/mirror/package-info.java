/** One route that keeps a second table equal to the first. */
@NullMarked
package io.github.cameldelta.examples.mirror;

import org.jspecify.annotations.NullMarked;
