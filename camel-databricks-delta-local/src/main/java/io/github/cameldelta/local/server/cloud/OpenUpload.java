package io.github.cameldelta.local.server.cloud;

import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A file that is arriving in pieces, in any order. A piece that is sent again replaces itself. */
final class OpenUpload {
  private final Uploads uploads;
  private final Location target;
  private final Map<Long, Uploads.Draft> pieces = new TreeMap<>();

  OpenUpload(Uploads uploads, Location target) {
    this.uploads = uploads;
    this.target = target;
  }

  Location target() {
    return target;
  }

  void write(long position, InputStream content) throws IOException {
    Uploads.Draft piece = uploads.receive(content);
    synchronized (this) {
      Uploads.Draft replaced = pieces.put(position, piece);
      if (replaced != null) {
        replaced.close();
      }
    }
  }

  /** How many bytes have arrived, up to the first gap or overlap. */
  synchronized long length() throws IOException {
    long length = 0;
    for (Map.Entry<Long, Uploads.Draft> piece : pieces.entrySet()) {
      if (piece.getKey() != length) {
        break;
      }
      length += Files.size(piece.getValue().file());
    }
    return length;
  }

  /** Makes the file visible, with the bytes that {@link #length} counts. */
  synchronized void publish() throws IOException {
    long length = length();
    List<Path> files = new ArrayList<>();
    pieces.forEach(
        (position, piece) -> {
          if (position < length) {
            files.add(piece.file());
          }
        });
    try (Uploads.Draft whole = uploads.join(files)) {
      uploads.publish(whole, target, Uploads.IfPresent.REPLACE);
    }
    discard();
  }

  synchronized void discard() throws IOException {
    for (Uploads.Draft piece : pieces.values()) {
      piece.close();
    }
    pieces.clear();
  }
}
