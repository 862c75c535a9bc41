package io.github.cameldelta.staging;

import io.github.cameldelta.warehouse.Warehouse;
import org.apache.camel.CamelContext;

/** Where files are staged, and whether they are deleted afterwards. */
public record StagingSettings(
    StagingLocation location, boolean purge, int uploadThreads, S3Settings s3) {

  /** Makes no call to the store. */
  public Stage open(CamelContext context, Warehouse warehouse) {
    return switch (location.store()) {
      case VOLUME -> new VolumeStage(warehouse, location);
      case S3 -> {
        require("org.apache.camel.component.aws2.s3.AWS2S3Component", "camel-aws2-s3");
        yield S3Stage.open(context, location, s3);
      }
    };
  }

  private void require(String className, String artifact) {
    try {
      Class.forName(className, false, StagingSettings.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IllegalArgumentException(
          "Cannot stage in %s: add org.apache.camel:%s to the application's dependencies."
              .formatted(location.root(), artifact),
          e);
    }
  }
}
