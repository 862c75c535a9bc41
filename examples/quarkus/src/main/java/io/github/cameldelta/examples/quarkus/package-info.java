/** A Quarkus application that loads the files of a directory. */
@NullMarked
package io.github.cameldelta.examples.quarkus;

import org.jspecify.annotations.NullMarked;
