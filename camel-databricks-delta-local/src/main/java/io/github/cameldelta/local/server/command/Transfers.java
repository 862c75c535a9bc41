package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Uploads;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The stand-in for presigned URLs: each allows one kind of request on one file, for a while. */
public final class Transfers {
  public static final String PATH = "/_transfer/";
  private static final Duration LIFETIME = Duration.ofMinutes(15);

  private final String baseUrl;
  private final Map<String, Grant> grants = new LinkedHashMap<>();

  /** Who was given a URL. No fault touches the launcher's. */
  public enum Holder {
    DRIVER,
    LAUNCHER
  }

  /** What a URL allows. The method is HTTP's. */
  public record Grant(
      Holder holder, String method, Location location, Uploads.IfPresent ifPresent, Instant end) {}

  public Transfers(String baseUrl) {
    this.baseUrl = baseUrl;
  }

  synchronized String grant(
      Holder holder, String method, Location location, Uploads.IfPresent ifPresent) {
    Instant now = Instant.now();
    Iterator<Grant> oldestFirst = grants.values().iterator();
    while (oldestFirst.hasNext() && oldestFirst.next().end().isBefore(now)) {
      oldestFirst.remove();
    }
    String path = PATH + UUID.randomUUID();
    grants.put(path, new Grant(holder, method, location, ifPresent, now.plus(LIFETIME)));
    return baseUrl + path;
  }

  public synchronized Optional<Grant> find(String method, String path) {
    return Optional.ofNullable(grants.get(path))
        .filter(grant -> grant.method().equals(method) && grant.end().isAfter(Instant.now()));
  }
}
