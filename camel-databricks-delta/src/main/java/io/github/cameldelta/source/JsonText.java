package io.github.cameldelta.source;

import static io.github.cameldelta.source.JsonScanner.isLineBreak;
import static io.github.cameldelta.source.JsonScanner.isSpace;
import static io.github.cameldelta.source.TextWindow.END;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.github.cameldelta.api.RecordErrorCode;
import io.github.cameldelta.source.JsonScanner.Extent;
import io.github.cameldelta.table.Rejection;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The records of one JSON text: an object, an array, JSON Lines, or objects one after another. */
final class JsonText {

  // Only this much of a parser's message is kept, since the rest quotes the text.
  private static final Pattern EXPECTATION =
      Pattern.compile("\\b(?:was expecting|expected) ((?:(?! for | in )[a-zA-Z -])+[a-zA-Z])");

  /** A value of the text, or why the text in its place is none. */
  record Item(long line, @Nullable Object value, @Nullable Rejection fault) {}

  private final TextWindow text;
  private final JsonScanner scanner;
  private final JsonLimits limits;
  private boolean inArray;
  private boolean sawArray;
  private boolean sawMultiline;
  private long topLevelItems;
  private int itemLength;
  private boolean itemOnOneLine;
  private @Nullable SameShape shape;
  private int shapeMisses;

  JsonText(TextWindow text, JsonLimits limits) {
    this.text = text;
    this.scanner = new JsonScanner(text, limits.maxRecordBytes());
    this.limits = limits;
  }

  /**
   * The next item, or null after the last.
   *
   * @throws UnreadableBody if there is no telling where it ends
   */
  @Nullable Item next() throws IOException {
    if (itemOnOneLine) {
      text.skipWithinLine(itemLength);
    } else {
      text.skip(itemLength);
    }
    itemLength = 0;
    itemOnOneLine = false;
    int c = skipSpace();
    if (inArray && c == ',') {
      text.skip(1);
      return element();
    }
    if (inArray && c != ']') {
      throw new UnreadableBody(
          malformed(text.line(), c == END ? "it ends too soon" : "expected a comma or ]"));
    }
    // Among lines of objects, a bracket starts a bad line rather than a list of records.
    while ((inArray && c == ']') || (!inArray && c == '[' && topLevelItems == 0)) {
      inArray = c == '[';
      sawArray = true;
      text.skip(1);
      c = skipSpace();
      if (inArray && c != ']') {
        return element();
      }
    }
    return c == END ? null : topLevel();
  }

  /** The text of the last item. */
  String itemText() {
    return text.text(itemLength).replaceAll("\\p{Cs}", "\ufffd");
  }

  /** Whether the text, now read to its end, was just one value. */
  boolean wasSingle() {
    return topLevelItems == 1 && !sawArray;
  }

  private Item element() throws IOException {
    int c = skipSpace();
    if (c == END || c == ']') {
      throw new UnreadableBody(
          malformed(text.line(), c == END ? "it ends too soon" : "a comma stands before ]"));
    }
    Item same = likeTheLast();
    if (same != null) {
      return same;
    }
    try {
      return parse(scanner.scan());
    } catch (JsonProcessingException e) {
      throw new UnreadableBody(malformed(lineOf(e), expectation(e)));
    }
  }

  private Item topLevel() throws IOException {
    topLevelItems++;
    Item same = likeTheLast();
    if (same != null) {
      return same;
    }
    Extent extent = scanner.scan();
    String problem = "more follows the record on its line";
    long line = text.line();
    try {
      Item item = parse(extent);
      // Or the start of {"a":1},"b":2} would pass for a record.
      if (endsCleanly(extent.length())) {
        sawMultiline |= extent.multiline();
        return item;
      }
      line += text.text(extent.length()).lines().count() - 1;
    } catch (JsonProcessingException e) {
      problem = expectation(e);
      line = lineOf(e);
    }
    itemLength = scanner.endOfLine(0);
    if (sawArray || sawMultiline || continuesAfter(itemLength)) {
      throw new UnreadableBody(malformed(line, problem));
    }
    String onItsLine = line == text.line() ? problem : "it ends too soon";
    return new Item(text.line(), null, malformed(text.line(), onItsLine));
  }

  /** The next object if it has the known shape, and the window holds all of it; else null. */
  private @Nullable Item likeTheLast() throws IOException {
    int end = (int) Math.min(text.bufferEnd(), text.bufferStart() + limits.maxRecordBytes() - 1);
    Map<?, ?> object = shape == null ? null : shape.read(text.buffer(), text.bufferStart(), end);
    if (shape == null || object == null || !(inArray || endsCleanly(shape.length()))) {
      return null;
    }
    itemLength = shape.length();
    itemOnOneLine = true;
    shapeMisses = 0;
    return new Item(text.line(), object, null);
  }

  /** From the second object that it missed in a row, and ever more rarely while that is no help. */
  private void learnShape(@Nullable Object value) {
    if (++shapeMisses > 1
        && Integer.bitCount(shapeMisses) == 1
        && value instanceof Map<?, ?> object) {
      shape = SameShape.as(object);
    }
  }

  private Item parse(Extent extent) throws IOException {
    itemLength = extent.length();
    try {
      if (extent.undecodable()) {
        throw new Rejection(
            RecordErrorCode.MALFORMED_JSON,
            "it holds bytes that are not valid in its charset. Save it as UTF-8, or set the"
                + " exchange's charset");
      }
      if (extent.depth() > limits.maxNestingDepth()) {
        throw Rejection.tooDeep(limits.maxNestingDepth());
      }
      if (extent.fields() > limits.maxFields()) {
        throw new Rejection(
            RecordErrorCode.TOO_LARGE,
            "it has %d fields, far more than a table may have columns. Raise maxColumns"
                .formatted(extent.fields()));
      }
      Object value = JsonValues.parse(text, itemLength);
      learnShape(value);
      return new Item(text.line(), value, null);
    } catch (Rejection fault) {
      return new Item(text.line(), null, fault);
    } catch (StreamConstraintsException e) {
      String reason = "it holds a number or a name of a length that no table takes";
      return new Item(text.line(), null, new Rejection(RecordErrorCode.TOO_LARGE, reason));
    }
  }

  private boolean endsCleanly(int length) throws IOException {
    int offset = length;
    while (isSpace(scanner.at(offset)) && !isLineBreak(scanner.at(offset))) {
      offset++;
    }
    int c = scanner.at(offset);
    return c == END || c == '{' || isLineBreak(c);
  }

  /** Whether a bad line looks like the start of a longer value, whose parts are not records. */
  private boolean continuesAfter(int endOfLine) throws IOException {
    int offset = endOfLine;
    while (isSpace(scanner.at(offset))) {
      offset++;
    }
    int next = scanner.at(offset);
    if (next == END) {
      return false;
    }
    boolean indented = !isLineBreak(text.at(offset - 1));
    return indented || "\"]},".indexOf(next) >= 0 || text.text(endOfLine).strip().endsWith("[");
  }

  private int skipSpace() throws IOException {
    while (isSpace(text.at(0))) {
      text.skip(1);
    }
    return text.at(0);
  }

  private long lineOf(JsonProcessingException e) {
    JsonLocation location = e.getLocation();
    return text.line() + (location == null ? 0 : Math.max(0, location.getLineNr() - 1));
  }

  private static String expectation(JsonProcessingException e) {
    String message = e.getOriginalMessage();
    if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return "it ends too soon";
    }
    if (message.startsWith("Non-standard token")) {
      return "JSON has no NaN or Infinity, so write it in quotes";
    }
    if (message.contains("(non-standard) comment")) {
      return "JSON has no comments";
    }
    Matcher expected = EXPECTATION.matcher(message);
    return expected.find() ? "expected " + expected.group(1) : "expected a valid value";
  }

  private static Rejection malformed(long line, String problem) {
    return new Rejection(
        RecordErrorCode.MALFORMED_JSON,
        "the JSON is malformed on line %d: %s".formatted(line, problem));
  }
}
