/** Internal: turns message bodies into records. */
@NullMarked
package io.github.cameldelta.source;

import org.jspecify.annotations.NullMarked;
