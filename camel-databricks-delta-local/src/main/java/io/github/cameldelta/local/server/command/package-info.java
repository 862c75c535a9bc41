/**
 * Internal: the statements that Databricks has and Spark lacks, and the way to Spark for the rest.
 */
@NullMarked
package io.github.cameldelta.local.server.command;

import org.jspecify.annotations.NullMarked;
