/** Internal: rows on local disk, the progress of their loads, and refused rows. */
@NullMarked
package io.github.cameldelta.spool;

import org.jspecify.annotations.NullMarked;
