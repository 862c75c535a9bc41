package io.github.cameldelta.source;

import static io.github.cameldelta.source.TextWindow.END;

import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.table.Rejection;
import java.io.IOException;

/**
 * Finds where a JSON value ends without parsing it. A record is thus measured before any memory is
 * spent on it, and a bad one is at hand as the text that it came in.
 */
final class JsonScanner {
  private final TextWindow text;
  private final int maxLength;
  private int depth;
  private boolean undecodable;

  /** A value's length, up to its first evident fault if it has one, and what was seen in it. */
  record Extent(int length, int depth, int fields, boolean undecodable, boolean multiline) {}

  JsonScanner(TextWindow text, long maxRecordBytes) {
    this.text = text;
    this.maxLength = (int) Math.min(maxRecordBytes, 1 << 29);
  }

  static boolean isSpace(int c) {
    // A byte-order mark stands inside a file that was joined from several.
    return c == ' ' || c == '\t' || isLineBreak(c) || c == '\ufeff';
  }

  static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }

  /** The extent of the value at the start of the window. */
  Extent scan() throws IOException {
    depth = 0;
    undecodable = false;
    int first = text.at(0);
    if (first == '{' || first == '[') {
      return container();
    }
    int length = first == '"' ? Math.abs(string(0)) : word();
    return new Extent(length, 0, 0, undecodable, false);
  }

  private Extent container() throws IOException {
    int open = 0;
    int fields = 0;
    int previous = ',';
    boolean multiline = false;
    int offset = 0;
    do {
      int c = at(offset);
      // A brace where no value may start is the next line's record, after one that was cut off.
      if (c == END || (c == '{' && previous != ':' && previous != ',' && previous != '[')) {
        break;
      }
      offset = c == '"' ? string(offset) : offset + 1;
      if (c == '{' || c == '[') {
        depth = Math.max(depth, ++open);
      } else if (c == '}' || c == ']') {
        open--;
      } else if (c == ':' && open == 1) {
        fields++;
      }
      if (c > ' ') {
        previous = c;
      } else {
        multiline |= isLineBreak(c);
      }
    } while (open > 0 && offset > 0);
    return new Extent(Math.abs(offset), depth, fields, undecodable, multiline);
  }

  /** Where the string ends; negative if its line or the text ends first. */
  private int string(int quote) throws IOException {
    for (int offset = quote + 1; ; offset++) {
      int c = at(offset);
      if (c == '"') {
        return offset + 1;
      } else if (c == END || isLineBreak(c)) {
        return -offset;
      } else if (c == '\\' && text.at(offset + 1) > ' ') {
        offset++;
      } else if (c == TextDecoding.UNDECODABLE) {
        undecodable |= !Character.isHighSurrogate((char) text.at(offset - 1));
      }
    }
  }

  private int word() throws IOException {
    int length = 1;
    while (at(length) > ' ' && ",]}".indexOf(at(length)) < 0) {
      length++;
    }
    return length;
  }

  /** Where the line that holds the offset ends. */
  int endOfLine(int offset) throws IOException {
    int end = offset;
    while (at(end) != END && !isLineBreak(at(end))) {
      end++;
    }
    return end;
  }

  /** The character at the offset, provided that a record may be so long. */
  int at(int offset) throws IOException {
    if (offset > maxLength) {
      throw new UnreadableBody(
          new Rejection(
              RecordErrorCode.TOO_LARGE,
              "the JSON that starts on line %d is larger than %d bytes. Raise maxRecordBytes"
                  .formatted(text.line(), maxLength)));
    }
    return text.at(offset);
  }
}
