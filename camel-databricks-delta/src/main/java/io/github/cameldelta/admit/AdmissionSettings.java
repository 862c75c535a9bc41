package io.github.cameldelta.admit;

import io.github.cameldelta.api.Acknowledge;
import io.github.cameldelta.source.JsonLimits;
import io.github.cameldelta.source.Router;
import org.jspecify.annotations.Nullable;

/**
 * How one endpoint takes exchanges.
 *
 * @param resendObstacle an option that makes it unsafe to send the rejects file in again, if any
 * @param defaultSpool whether nobody chose the spool directory, so that it may not be durable
 */
public record AdmissionSettings(
    String workspace,
    Router router,
    OptionsByTable options,
    JsonLimits limits,
    Acknowledge acknowledge,
    boolean defaultSpool,
    @Nullable String resendObstacle) {}
