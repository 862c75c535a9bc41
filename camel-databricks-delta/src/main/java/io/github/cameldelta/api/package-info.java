/** Header names, option values and exceptions. */
@NullMarked
package io.github.cameldelta.api;

import org.jspecify.annotations.NullMarked;
