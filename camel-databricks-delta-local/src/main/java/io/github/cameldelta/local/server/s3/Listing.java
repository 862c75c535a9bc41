package io.github.cameldelta.local.server.s3;

import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** ListObjectsV2. A page's continuation token is its last key or common prefix. */
final class Listing {
  private static final int MAX_KEYS = 1000;
  private static final Set<String> PARAMETERS =
      Set.of("list-type", "prefix", "delimiter", "max-keys", "start-after", "continuation-token");

  private Listing() {}

  static void send(Exchange exchange, String bucket, Path directory) throws IOException {
    Map<String, String> query = exchange.query();
    if (!PARAMETERS.containsAll(query.keySet())) {
      throw S3Error.notImplemented("a listing with parameters other than " + PARAMETERS);
    }
    String prefix = query.getOrDefault("prefix", "");
    String delimiter = query.getOrDefault("delimiter", "");
    String after = query.getOrDefault("continuation-token", query.getOrDefault("start-after", ""));
    List<String> entries =
        FileTrees.relativeNames(directory).stream()
            .filter(key -> key.startsWith(prefix))
            .map(key -> commonPrefix(key, prefix, delimiter).orElse(key))
            .filter(entry -> entry.compareTo(after) > 0)
            .distinct()
            .toList();
    List<String> page = entries.subList(0, Math.min(entries.size(), maxKeys(query)));
    boolean truncated = !page.isEmpty() && page.size() < entries.size();

    Xml result = new Xml("ListBucketResult").add("Name", bucket).add("Prefix", prefix);
    result.add("KeyCount", page.size()).add("IsTruncated", truncated);
    if (truncated) {
      result.add("NextContinuationToken", page.get(page.size() - 1));
    }
    for (String entry : page) {
      result.add(
          commonPrefix(entry, prefix, delimiter).isPresent()
              ? new Xml("CommonPrefixes").add("Prefix", entry)
              : contents(entry, directory.resolve(entry).toFile()));
    }
    result.send(exchange, 200);
  }

  private static Optional<String> commonPrefix(String key, String prefix, String delimiter) {
    int at = delimiter.isEmpty() ? -1 : key.indexOf(delimiter, prefix.length());
    return at < 0 ? Optional.empty() : Optional.of(key.substring(0, at + delimiter.length()));
  }

  private static Xml contents(String key, File file) {
    return new Xml("Contents")
        .add("Key", key)
        .add("Size", file.length())
        .add("LastModified", Instant.ofEpochMilli(file.lastModified()));
  }

  private static int maxKeys(Map<String, String> query) throws S3Error {
    String requested = query.getOrDefault("max-keys", String.valueOf(MAX_KEYS));
    if (!requested.matches("\\d{1,9}")) {
      throw S3Error.invalidArgument("max-keys must be a number, not " + requested + ".");
    }
    return Math.min(MAX_KEYS, Integer.parseInt(requested));
  }
}
