package io.github.cameldelta.spool;

import io.github.cameldelta.change.Change;
import io.github.cameldelta.table.Absent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a large exchange's changes on a spare core, while its own thread checks the next ones.
 * One chunk is under way at a time, so their order holds. Only the exchange's thread calls this.
 */
final class WriteBehind {
  private static final int CHUNK_BYTES = 512 << 10;
  private static final int CELL_BYTES = 32;

  private final Executor spareCores;
  private Chunk filling = new Chunk();
  private Chunk underWay = new Chunk();

  WriteBehind(Executor spareCores) {
    this.spareCores = spareCores;
  }

  /** It may throw the failure of an earlier change. */
  void add(Rows rows, Change change) {
    long bytes = change.keyBefore().length == 0 ? sizeIfImmutable(change.cells()) : -1;
    if (bytes < 0) {
      // The sender may fill the same array again for its next record.
      drain();
      rows.encode(change);
      return;
    }
    filling.writes.add(() -> rows.encode(change));
    filling.bytes += bytes;
    if (filling.bytes >= CHUNK_BYTES) {
      advance();
      spareCores.execute(underWay);
    }
  }

  /** Returns once every change has been encoded. */
  void drain() {
    if (!filling.writes.isEmpty()) {
      advance();
    }
    underWay.finish();
  }

  /** Returns once no other thread is writing. What has not been written is dropped. */
  void abandon() {
    underWay.drop();
  }

  private void advance() {
    underWay.finish();
    underWay = filling;
    filling = new Chunk();
  }

  /** About how much memory the cells take, or -1 if one of them could still be changed. */
  private static long sizeIfImmutable(@Nullable Object[] cells) {
    long bytes = CELL_BYTES * (cells.length + 1L);
    for (Object cell : cells) {
      if (cell instanceof String text) {
        bytes += text.length();
      } else if (!(cell == null
          || cell instanceof Number
          || cell instanceof Instant
          || cell instanceof Boolean
          || cell instanceof LocalDate
          || cell instanceof LocalDateTime
          || cell instanceof Absent)) {
        return -1;
      }
    }
    return bytes;
  }

  /** Whichever thread comes first does it, so an exchange never waits for a busy pool. */
  private static final class Chunk implements Runnable {
    private final ArrayList<Runnable> writes = new ArrayList<>();
    private long bytes;
    private @Nullable Throwable failure;

    @Override
    public synchronized void run() {
      try {
        writes.forEach(Runnable::run);
      } catch (RuntimeException | Error e) {
        failure = e;
      } finally {
        drop();
      }
    }

    synchronized void drop() {
      writes.clear();
      // A chunk that is done stays in the queue for as long as the pool is busy.
      writes.trimToSize();
    }

    synchronized void finish() {
      run();
      if (failure instanceof RuntimeException e) {
        throw e;
      } else if (failure instanceof Error e) {
        throw e;
      }
    }
  }
}
