package io.github.cameldelta.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a consumer stood at one moment. Getting it runs no statement.
 *
 * @param cursor the stored version, or value of the check column; null if there is none. The latter
 *     is a row's value.
 * @param rowsRead the rows whose exchanges have succeeded since the consumer last started
 * @param lastPoll when the last poll ended; null before one has
 * @param lastError why the last poll failed, if it did; it holds no secret and no row's value
 */
public record ConsumerStatus(
    @Nullable String cursor,
    long rowsRead,
    @Nullable Instant lastPoll,
    Outcome lastOutcome,
    @Nullable String lastError) {

  /** Before the consumer's first start. */
  public static final ConsumerStatus NOT_STARTED =
      new ConsumerStatus(null, 0, null, Outcome.NOT_POLLED, null);

  /** How a poll ended. */
  public enum Outcome {
    NOT_POLLED,
    FOUND_NOTHING,
    DELIVERED,
    FAILED
  }
}
