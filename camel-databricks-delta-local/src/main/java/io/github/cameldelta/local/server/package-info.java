/** The warehouse's process. Internal, like every package below it: any release may change it. */
@NullMarked
package io.github.cameldelta.local.server;

import org.jspecify.annotations.NullMarked;
