package io.github.cameldelta.lane;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who takes the refused rows from each part of a batch. */
final class Senders {
  private record Part(long end, @Nullable RefusedRows refused) {}

  private final List<Part> parts = new ArrayList<>();

  /** Notes the sender of the rows from the last part's end up to this one. */
  void add(long end, @Nullable RefusedRows refused) {
    int last = parts.size() - 1;
    if (last >= 0 && Objects.equals(parts.get(last).refused(), refused)) {
      parts.remove(last);
    }
    parts.add(new Part(end, refused));
  }

  @Nullable RefusedRows of(long position) {
    return parts.stream().filter(part -> position < part.end()).findFirst().orElseThrow().refused();
  }
}
