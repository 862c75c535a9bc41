package io.github.cameldelta.admit;

import io.github.cameldelta.spool.TableKey;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * What an exchange has already done with its body, for when Camel delivers it again. It is kept as
 * a property, which outlives a redelivery where headers do not.
 */
final class EarlierAttempt {
  private static final String PROPERTY = "CamelDatabricksDeltaAttempt";

  /** One table's rows; {@code part} counts how often the exchange had handed some in before. */
  record Delivery(TableKey table, int part) {}

  private final Admission endpoint;
  private final @Nullable Object body;
  private final Set<Delivery> accepted = ConcurrentHashMap.newKeySet();
  private volatile boolean spentBody;
  private volatile @Nullable Run run;

  private EarlierAttempt(Admission endpoint, @Nullable Object body) {
    this.endpoint = endpoint;
    this.body = body;
  }

  @SuppressWarnings("ReferenceEquality") // An equal body is another one, with rows of its own.
  static EarlierAttempt of(Exchange exchange, Admission endpoint) {
    EarlierAttempt attempt = new EarlierAttempt(endpoint, exchange.getMessage().getBody());
    if (exchange.getProperty(PROPERTY) instanceof EarlierAttempt last
        && last.body == attempt.body) {
      attempt.spentBody = last.spentBody;
      if (last.endpoint == endpoint) {
        attempt.accepted.addAll(last.accepted);
        attempt.run = last.acceptedAny() ? last.run : null;
      }
    }
    return attempt;
  }

  boolean spentBody() {
    return spentBody;
  }

  void noteSpentBody() {
    spentBody = true;
  }

  boolean wasAccepted(Delivery delivery) {
    return accepted.contains(delivery);
  }

  void noteAccepted(Delivery delivery) {
    accepted.add(delivery);
  }

  /** The exchange's own run. A new {@code preSql} could undo rows that a redelivery then skips. */
  Run run(Runs runs) {
    Run known = run != null ? run : runs.fresh();
    run = known;
    return known;
  }

  boolean acceptedAny() {
    return !accepted.isEmpty();
  }

  /** After a success the same body may be sent again on purpose, and is then loaded again. */
  void saveIn(Exchange exchange) {
    if (exchange.getException() == null) {
      accepted.clear();
    }
    if (spentBody || acceptedAny()) {
      exchange.setProperty(PROPERTY, this);
    } else {
      exchange.removeProperty(PROPERTY);
    }
  }
}
