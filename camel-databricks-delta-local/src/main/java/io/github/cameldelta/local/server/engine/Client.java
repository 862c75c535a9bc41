package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.Protocol;

/**
 * Who opened a session.
 *
 * @param launcher whether it is {@code LocalWarehouse.sql}, whose work is neither logged nor
 *     counted
 */
public record Client(Protocol protocol, boolean launcher) {
  private static final String LAUNCHER_WAREHOUSE_ID = "launcher";

  public static Client of(Protocol protocol, String warehouseId) {
    return new Client(protocol, warehouseId.equals(LAUNCHER_WAREHOUSE_ID));
  }

  /** Whether timestamps go out in ISO 8601, and not as SQL prints them. */
  boolean wantsIsoTimestamps() {
    return protocol == Protocol.STATEMENT_EXECUTION && !launcher;
  }
}
