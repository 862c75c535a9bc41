package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.server.sql.Parameter;
import java.time.Duration;
import java.util.List;

/**
 * A statement as a client sends it.
 *
 * @param rowLimit the most rows to return, or zero for all
 * @param timeout how long it may run, or zero to leave that to the session
 */
public record Submission(
    String sql,
    List<Parameter> parameters,
    long rowLimit,
    Duration timeout,
    boolean acceptsArrow) {}
