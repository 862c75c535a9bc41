package io.github.cameldelta.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.cameldelta.table.JsonTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Reads JSON, as {@link JsonTrees} does, from where a body has it. */
final class JsonValues {
  private JsonValues() {}

  /**
   * The value that fills the first {@code length} characters of the window.
   *
   * @throws Rejection if an object has a key twice
   */
  static @Nullable Object parse(TextWindow text, int length) throws IOException {
    try (JsonParser parser =
        JsonTrees.FACTORY.createParser(text.buffer(), text.bufferStart(), length)) {
      return JsonTrees.readOnly(parser);
    }
  }

  static @Nullable Object of(JsonNode node) {
    try (JsonParser parser = node.traverse()) {
      return node.isMissingNode() ? null : JsonTrees.readOnly(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
