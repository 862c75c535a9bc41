package io.github.cameldelta.local;

import io.github.cameldelta.local.server.fault.Effect;
import io.github.cameldelta.local.server.fault.FaultSpec;

/** Describes a fault on uploads or deletions. A method that returns a {@link Fault} sets it. */
public final class FileFaultBuilder {
  private FaultDraft draft;

  FileFaultBuilder(FaultDraft draft) {
    this.draft = draft;
  }

  /** Hits the next so many requests that match. The default is one, which S3 clients retry. */
  public FileFaultBuilder times(int count) {
    draft = draft.withTimes(count);
    return this;
  }

  /** Hits every request that matches, until the fault is released. */
  public FileFaultBuilder always() {
    draft = draft.withTimes(FaultSpec.ALWAYS);
    return this;
  }

  /** Answers with this status, from 400 to 599, and changes no file. */
  public Fault answer(int httpStatus) {
    return draft.answer(httpStatus);
  }

  /** Drops the connection with no reply, and changes no file. */
  public Fault dropConnection() {
    return draft.set(Effect.DROP_CONNECTION);
  }
}
