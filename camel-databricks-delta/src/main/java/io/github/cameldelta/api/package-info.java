/**
 * Header names, option values, exceptions, named connections and profiles, status and operations.
 */
@NullMarked
package io.github.cameldelta.api;

import org.jspecify.annotations.NullMarked;
