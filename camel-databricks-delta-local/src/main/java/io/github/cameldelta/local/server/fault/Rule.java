package io.github.cameldelta.local.server.fault;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** One fault in the warehouse: what it has hit, and what waits for its release. */
public final class Rule {
  private final String id = UUID.randomUUID().toString();
  private final FaultSpec spec;
  private final AtomicInteger hits = new AtomicInteger();
  private final CompletableFuture<Boolean> firstHit = new CompletableFuture<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();
  private CompletableFuture<?> lateWork = released;
  private long claims;

  Rule(FaultSpec spec) {
    this.spec = spec;
  }

  public String id() {
    return id;
  }

  public int hits() {
    return hits.get();
  }

  /** Says whether it has been hit, waiting no longer than this. */
  public boolean awaitHit(Duration patience) {
    return firstHit
        .copy()
        .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  FaultSpec spec() {
    return spec;
  }

  /** Uses up one of its times, if it is for this request and has any left. */
  synchronized boolean claim(Target target, String text) {
    boolean applies =
        spec.target() == target && claims < spec.times() && spec.pattern().matcher(text).find();
    if (applies) {
      claims++;
    }
    return applies;
  }

  /** Comes after the effect is in place, so that a test that sees the hit can rely on it. */
  void countHit() {
    hits.incrementAndGet();
    firstHit.complete(true);
  }

  /** A future of the caller's own, which the release completes. */
  CompletableFuture<Boolean> released() {
    return released.copy();
  }

  /** Such work runs after the release, one piece at a time and in the order given. */
  synchronized void runLate(Supplier<CompletableFuture<Void>> work) {
    lateWork = lateWork.thenCompose(previous -> work.get());
  }

  /** Gives the end of its late work. */
  synchronized CompletableFuture<?> release() {
    released.complete(true);
    return lateWork;
  }
}
