/** The component, its endpoint and its options. With {@code api}, this is the public API. */
@NullMarked
package io.github.cameldelta;

import org.jspecify.annotations.NullMarked;
