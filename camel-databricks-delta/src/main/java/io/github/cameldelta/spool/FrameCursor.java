package io.github.cameldelta.spool;

import io.github.cameldelta.change.CellSink;
import io.github.cameldelta.change.Change;
import io.github.cameldelta.change.ChangeCursor;
import io.github.cameldelta.change.RowSource;
import java.io.EOFException;
import java.io.IOException;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A range of the changes in some frames, with one frame in memory at a time. */
final class FrameCursor implements ChangeCursor {
  private final FrameSource frames;
  private long toSkip;
  private long left;
  private ChangeDecoder decoder = new ChangeDecoder(new byte[0]);

  FrameCursor(FrameSource frames, long from, long to) {
    this.frames = frames;
    this.toSkip = from;
    this.left = to - from;
  }

  @Override
  public boolean hasNext() {
    return left > 0;
  }

  @Override
  public Change next() {
    return atNext().next();
  }

  @Override
  public RowSource rows() {
    return new RowSource() {
      @Override
      public @Nullable Object[] get() {
        return next().cells();
      }

      @Override
      public void nextInto(CellSink sink) {
        atNext().nextInto(sink);
      }
    };
  }

  private ChangeDecoder atNext() {
    if (left == 0) {
      throw new NoSuchElementException();
    }
    try {
      while (!decoder.hasNext()) {
        advance();
      }
    } catch (IOException e) {
      throw Disk.failure("read waiting rows", e);
    }
    left--;
    return decoder;
  }

  private void advance() throws IOException {
    if (toSkip > 0) {
      toSkip -= frames.skip(toSkip);
    }
    Frame frame = frames.next();
    if (frame == null) {
      throw new EOFException("their file ends early");
    }
    if (frame.rows() <= toSkip) {
      toSkip -= frame.rows();
      return;
    }
    decoder = new ChangeDecoder(frame.bytes());
    for (; toSkip > 0; toSkip--) {
      decoder.next();
    }
  }

  @Override
  public void close() {
    Disk.closeQuietly(frames);
  }
}
