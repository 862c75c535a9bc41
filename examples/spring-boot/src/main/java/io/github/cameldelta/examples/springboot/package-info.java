/** A Spring Boot application that loads the orders that are posted to it. */
@NullMarked
package io.github.cameldelta.examples.springboot;

import org.jspecify.annotations.NullMarked;
