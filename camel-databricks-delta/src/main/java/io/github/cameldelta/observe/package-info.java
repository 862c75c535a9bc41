/** Internal: the status of tables as health, metrics, JMX, the dev console and the log. */
@NullMarked
package io.github.cameldelta.observe;

import org.jspecify.annotations.NullMarked;
