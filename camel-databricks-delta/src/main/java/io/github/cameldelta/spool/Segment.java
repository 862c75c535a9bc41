package io.github.cameldelta.spool;

import io.github.cameldelta.api.DatabricksDeltaException;
import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.change.ChangeCursor;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.spool.SegmentJson.Head;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A batch of acknowledged rows, and the progress of its loads, in one file that outlives us. */
public final class Segment implements PendingBatch {
  private final SegmentFile file;
  private final Head head;
  private long rowCount;
  private long byteCount;
  private long settled;
  private @Nullable LoadPlan plan;
  private boolean released;

  private Segment(SegmentFile file, Head head) {
    this.file = file;
    this.head = head;
  }

  static Segment create(SegmentFile file, BatchSpec spec) throws IOException {
    Head head = new Head(UUID.randomUUID().toString(), spec);
    try {
      file.write(EntryReader.preamble());
      file.write(new Entry(Entry.SPEC, 0, SegmentJson.write(head)).toBytes());
    } catch (IOException e) {
      file.discard();
      throw e;
    }
    file.keep();
    return new Segment(file, head);
  }

  /** Opens what an earlier process left, less any torn tail. Null if nothing is left to load. */
  static @Nullable Segment recover(SegmentFile file) throws IOException {
    Segment segment = null;
    long intactBytes = 0;
    try (EntryReader in = new EntryReader(file.path())) {
      Entry first = in.nextEntry();
      if (first != null) {
        segment = new Segment(file, SegmentJson.readHead(first.payload()));
        intactBytes = segment.replay(in);
      }
    }
    if (segment == null || segment.settled() == segment.rowCount()) {
      file.delete();
      return null;
    }
    file.resumeAt(intactBytes);
    return segment;
  }

  private synchronized long replay(EntryReader in) throws IOException {
    long intactBytes = in.position();
    long rows = 0;
    long bytes = 0;
    for (Entry entry = in.nextEntry(); entry != null; entry = in.nextEntry()) {
      if (entry.holdsRows()) {
        rows += entry.rows();
        bytes += entry.payload().length;
      } else if (entry.kind() == Entry.PLAN) {
        plan = SegmentJson.readPlan(entry.payload());
      } else {
        settled = ByteBuffer.wrap(entry.payload()).getLong();
        plan = null;
      }
      if (entry.kind() != Entry.ROWS) {
        intactBytes = in.position();
        rowCount = rows;
        byteCount = bytes;
      }
    }
    return intactBytes;
  }

  @Override
  public String id() {
    return head.id();
  }

  @Override
  public BatchSpec spec() {
    return head.spec();
  }

  @Override
  public synchronized long rowCount() {
    return rowCount;
  }

  @Override
  public synchronized long byteCount() {
    return byteCount;
  }

  @Override
  public synchronized long settled() {
    return settled;
  }

  @Override
  public synchronized @Nullable LoadPlan unsettledPlan() {
    return plan;
  }

  /** The rows reach the operating system before this returns, so they survive {@code kill -9}. */
  @Override
  public synchronized void append(Rows rows) {
    store("write to", () -> writeFrames(rows));
    rowCount += rows.rowCount();
    byteCount += rows.byteCount();
  }

  private void writeFrames(Rows rows) throws IOException {
    long left = rows.rowCount();
    try (FrameSource frames = rows.frames()) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        left -= frame.rows();
        byte kind = left == 0 ? Entry.LAST_ROWS : Entry.ROWS;
        file.write(new Entry(kind, frame.rows(), frame.bytes()).toBytes());
      }
    }
    file.forceIfStrict();
  }

  /** Forces the rows to disk, and closes the file until the next write. */
  public void sync() {
    try {
      file.close();
      file.force();
    } catch (IOException e) {
      throw Disk.failure("force the spool file " + file.path() + " to disk", e);
    }
  }

  @Override
  public synchronized void begin(LoadPlan next) {
    if (!next.equals(plan)) {
      store("note a load in", () -> note(Entry.PLAN, SegmentJson.write(next)));
      plan = next;
    }
  }

  @Override
  public synchronized void settle(long position) {
    byte[] payload = ByteBuffer.allocate(Long.BYTES).putLong(position).array();
    store(
        "note a finished load in",
        position == rowCount ? file::delete : () -> note(Entry.SETTLED, payload));
    settled = position;
    plan = null;
  }

  private void note(byte kind, byte[] payload) throws IOException {
    file.write(new Entry(kind, 0, payload).toBytes());
    file.close();
    file.force();
  }

  private interface Write {
    void run() throws IOException;
  }

  private void store(String action, Write write) {
    if (released) {
      // Another lane or process may own the file by now.
      throw new DatabricksDeltaException("Cannot " + action + " the spool: the endpoint stopped.");
    }
    try {
      write.run();
      file.keep();
    } catch (IOException e) {
      file.rollBack();
      throw Disk.failure(action + " the spool file " + file.path(), e);
    } catch (RuntimeException | Error e) {
      file.rollBack();
      throw e;
    }
  }

  @Override
  public synchronized void release() {
    released = true;
    if (rowCount == 0) {
      file.discard();
    } else {
      file.close();
    }
  }

  @Override
  public List<Long> exchangeEnds() {
    List<Long> ends = new ArrayList<>();
    try (EntryReader in = new EntryReader(file.path())) {
      long rows = 0;
      for (Entry entry = in.nextEntry(); entry != null; entry = in.nextEntry()) {
        rows += entry.rows();
        if (entry.kind() == Entry.LAST_ROWS) {
          ends.add(rows);
        }
      }
    } catch (IOException e) {
      throw Disk.failure("read the spool file " + file.path(), e);
    }
    return ends;
  }

  @Override
  public ChangeCursor read(long from, long to) {
    try {
      return new FrameCursor(new EntryReader(file.path()), from, to);
    } catch (IOException e) {
      throw Disk.failure("read the spool file " + file.path(), e);
    }
  }
}
