package io.github.cameldelta.local.server.engine;

import org.apache.spark.sql.catalyst.InternalRow;

/** Gathers rows into one chunk after another, in a form that can go on the wire. */
interface ChunkEncoder extends AutoCloseable {

  void add(InternalRow row);

  /** About how many bytes the chunk has so far. */
  long size();

  /** Gives the chunk, and starts the next. */
  byte[] finish();

  @Override
  void close();
}
