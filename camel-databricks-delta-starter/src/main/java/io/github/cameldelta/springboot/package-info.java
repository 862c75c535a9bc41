/** Spring Boot auto-configuration for the component. */
@NullMarked
package io.github.cameldelta.springboot;

import org.jspecify.annotations.NullMarked;
