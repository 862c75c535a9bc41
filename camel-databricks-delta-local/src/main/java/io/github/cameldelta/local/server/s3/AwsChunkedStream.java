package io.github.cameldelta.local.server.s3;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Strips the {@code aws-chunked} framing from a body: {@code size[;signature] CRLF data CRLF} for
 * each chunk, then an empty chunk, then trailing headers.
 */
final class AwsChunkedStream extends InputStream {
  private static final Pattern CHUNK_HEADER = Pattern.compile("(\\p{XDigit}{1,12})(;.*)?");
  private static final int MAX_LINE = 4096;

  private final InputStream framed;
  private final Map<String, String> trailers;
  private long leftInChunk;
  private boolean ended;

  /** The trailing headers are put into the map, under lower-case names, as the stream ends. */
  AwsChunkedStream(InputStream framed, Map<String, String> trailers) {
    this.framed = new BufferedInputStream(framed);
    this.trailers = trailers;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (leftInChunk == 0 && !ended) {
      startChunk();
    }
    if (ended) {
      return -1;
    }
    int count = framed.read(buffer, offset, (int) Math.min(length, leftInChunk));
    leftInChunk -= count;
    if (count < 0 || (leftInChunk == 0 && !line().isEmpty())) {
      throw broken();
    }
    return count;
  }

  private void startChunk() throws IOException {
    Matcher header = CHUNK_HEADER.matcher(line());
    if (!header.matches()) {
      throw broken();
    }
    leftInChunk = Long.parseLong(header.group(1), 16);
    if (leftInChunk == 0) {
      ended = true;
      for (String line = line(); line.contains(":"); line = line()) {
        String[] parts = line.split(":", 2);
        trailers.put(parts[0].toLowerCase(Locale.ROOT), parts[1].strip());
      }
    }
  }

  private String line() throws IOException {
    var line = new StringBuilder();
    for (int next = framed.read(); next != '\n'; next = framed.read()) {
      if (next < 0 || line.length() > MAX_LINE) {
        throw broken();
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  private static S3Error broken() {
    return new S3Error(400, "IncompleteBody", "The aws-chunked framing is broken or cut short.");
  }
}
