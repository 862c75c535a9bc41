/** A partner's nightly CSV file replaces a table. */
@NullMarked
package io.github.cameldelta.examples.nightlycsv;

import org.jspecify.annotations.NullMarked;
