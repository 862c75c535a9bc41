package io.github.cameldelta.source;

import io.github.cameldelta.table.Rejection;

/** Takes a body's records, in order. */
public interface RecordSink {

  void accept(SourceRecord record);

  /** Takes a record that cannot be read, when those around it can. */
  void reject(SourceRecord record, Rejection rejection);
}
