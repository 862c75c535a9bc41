package io.github.cameldelta.local.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The access tokens. An expired one is refused to drivers, but still controls the warehouse. */
public final class Tokens {
  /** Put before a token, it marks the driver calls of {@code LocalWarehouse.sql}. */
  public static final String LAUNCHER_PREFIX = "launcher:";

  private static final String SCHEME = "Bearer ";

  private final List<String> issued = new ArrayList<>();
  private int expired;

  /** What an Authorization header proves. */
  enum Standing {
    UNKNOWN,
    EXPIRED,
    VALID,
    LAUNCHER
  }

  public Tokens(String original) {
    issued.add(original);
  }

  static boolean isLaunchers(String authorization) {
    return authorization.startsWith(SCHEME + LAUNCHER_PREFIX);
  }

  synchronized Standing check(String authorization) {
    for (int i = 0; i < issued.size(); i++) {
      if (same(authorization, SCHEME + issued.get(i))) {
        return i < expired ? Standing.EXPIRED : Standing.VALID;
      }
      if (same(authorization, SCHEME + LAUNCHER_PREFIX + issued.get(i))) {
        return Standing.LAUNCHER;
      }
    }
    return Standing.UNKNOWN;
  }

  /** Expires every token so far, and gives a new one. */
  synchronized String expire() {
    String token = "local-" + UUID.randomUUID();
    expired = issued.size();
    issued.add(token);
    return token;
  }

  /** Gives the original. Later ones stay valid too, so that their sessions can be closed. */
  synchronized String restore() {
    expired = 0;
    return issued.get(0);
  }

  private static boolean same(String a, String b) {
    return MessageDigest.isEqual(a.getBytes(UTF_8), b.getBytes(UTF_8));
  }
}
