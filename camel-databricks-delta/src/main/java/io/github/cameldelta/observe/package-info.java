/** Shows the status of tables to operators: health, metrics, JMX, the dev console and the log. */
@NullMarked
package io.github.cameldelta.observe;

import org.jspecify.annotations.NullMarked;
