/** Internal: the Statement Execution API. */
@NullMarked
package io.github.cameldelta.local.server.sea;

import org.jspecify.annotations.NullMarked;
