package io.github.cameldelta.staging;

import io.github.cameldelta.sql.VolumeStatements;
import io.github.cameldelta.warehouse.Warehouse;
import io.github.cameldelta.warehouse.WarehouseException;
import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.nio.file.Path;

/** A Unity Catalog Volume. The driver moves the bytes, so it needs no credentials of its own. */
final class VolumeStage implements Stage {
  private final Warehouse warehouse;
  private final String directory;

  VolumeStage(Warehouse warehouse, StagingLocation location) {
    this.warehouse = warehouse;
    this.directory = location.directory();
  }

  @Override
  public void put(Path file, String name) {
    run("written to", VolumeStatements.put(file.toString(), directory + "/" + name));
  }

  @Override
  public void delete(String name) {
    run("deleted from", VolumeStatements.remove(directory + "/" + name));
  }

  private void run(String action, String sql) {
    try {
      try {
        warehouse.execute(sql);
      } catch (WarehouseException e) {
        if (e.kind() != Kind.SESSION_LOST) {
          throw e;
        }
        warehouse.execute(sql);
      }
    } catch (WarehouseException e) {
      boolean passing =
          e.kind() == Kind.UNAVAILABLE
              || e.kind() == Kind.NO_ANSWER
              || e.kind() == Kind.SESSION_LOST;
      throw new StagingException(
          "a file cannot be %s stagingLocation %s: %s".formatted(action, directory, e.reason()),
          passing);
    }
  }

  @Override
  public void close() {
    // The warehouse belongs to whoever opened this.
  }
}
