package io.github.cameldelta.source;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads bytes as text, in whichever encoding they were saved. */
final class TextDecoding {

  /**
   * Stands for bytes that are not valid in the charset. No decoder gives half a surrogate pair
   * otherwise, and unlike an exception it shows which record the bytes are in.
   */
  static final char UNDECODABLE = '\udfff';

  private static final Charset UTF_32BE = Charset.forName("UTF-32BE");
  private static final Charset UTF_32LE = Charset.forName("UTF-32LE");

  private TextDecoding() {}

  static Reader reader(InputStream bytes, @Nullable Charset declared) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, 4);
    byte[] first = in.readNBytes(4);
    in.unread(first);
    return new InputStreamReader(
        in,
        charsetOf(HexFormat.of().formatHex(first), declared)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE)));
  }

  /** JSON starts with ASCII, so a byte-order mark or zero bytes there settle the encoding. */
  private static Charset charsetOf(String hex, @Nullable Charset declared) {
    if (hex.startsWith("efbbbf")) {
      return UTF_8;
    } else if (hex.startsWith("0000")) {
      return UTF_32BE;
    } else if (hex.startsWith("0000", 4)) {
      return UTF_32LE;
    } else if (hex.startsWith("feff") || hex.startsWith("00")) {
      return UTF_16BE;
    } else if (hex.startsWith("fffe") || hex.startsWith("00", 2)) {
      return UTF_16LE;
    }
    return declared != null ? declared : UTF_8;
  }
}
