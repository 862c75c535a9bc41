package io.github.cameldelta.source;

import java.io.IOException;
import java.io.Reader;

/** The unread text of a stream, loaded as far as it is looked at. Offsets count from its start. */
final class TextWindow {
  static final int END = -1;

  private final Reader in;
  private char[] chars;
  private int start;
  private int end;
  private boolean exhausted;
  private long line = 1;
  private boolean afterCarriageReturn;

  TextWindow(Reader in, int capacity) {
    this.in = in;
    this.chars = new char[capacity];
  }

  /** The character at the offset, or {@link #END}. */
  int at(int offset) throws IOException {
    return start + offset < end || load(offset) ? chars[start + offset] : END;
  }

  private boolean load(int offset) throws IOException {
    while (start + offset >= end && !exhausted) {
      if (end == chars.length) {
        char[] next = end - start > chars.length / 2 ? new char[chars.length * 2] : chars;
        System.arraycopy(chars, start, next, 0, end - start);
        chars = next;
        end -= start;
        start = 0;
      }
      int read = in.read(chars, end, chars.length - end);
      exhausted = read < 0;
      end += Math.max(read, 0);
    }
    return start + offset < end;
  }

  /** Moves the start past characters that have been looked at. */
  void skip(int count) {
    for (int stop = start + count; start < stop; start++) {
      char c = chars[start];
      if (c == '\r' || (c == '\n' && !afterCarriageReturn)) {
        line++;
      }
      afterCarriageReturn = c == '\r';
    }
  }

  /** As {@link #skip}, for characters that are known to hold no line break. */
  void skipWithinLine(int count) {
    start += count;
    afterCarriageReturn = false;
  }

  /** The line that the window starts on. */
  long line() {
    return line;
  }

  char[] buffer() {
    return chars;
  }

  int bufferStart() {
    return start;
  }

  int bufferEnd() {
    return end;
  }

  String text(int length) {
    return new String(chars, start, length);
  }
}
