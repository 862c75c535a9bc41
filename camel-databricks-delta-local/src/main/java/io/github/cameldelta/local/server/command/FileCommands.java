package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Uploads.IfPresent;
import java.io.File;
import java.nio.file.Files;
import java.util.Arrays;

/** PUT, GET, REMOVE and LIST. For the first three, the driver moves the bytes to or from a URL. */
final class FileCommands {
  private FileCommands() {}

  static Output put(Call call) {
    String localFile = call.tokens().string();
    call.tokens().expect("INTO");
    Location target = volumeFile(call);
    IfPresent ifPresent = call.tokens().accept("OVERWRITE") ? IfPresent.REPLACE : IfPresent.KEEP;
    call.tokens().expectEnd();
    if (ifPresent == IfPresent.KEEP && Files.exists(target.file())) {
      throw new SqlError(
          "FILE_IN_STAGING_PATH_ALREADY_EXISTS",
          "42K04",
          "The file %s already exists. Add OVERWRITE to replace it.".formatted(target.uri()));
    }
    return transfer(
        call, "PUT", call.transfers().grant(call.holder(), "PUT", target, ifPresent), localFile);
  }

  static Output get(Call call) {
    Location source = volumeFile(call);
    call.tokens().expect("TO");
    String localFile = call.tokens().string();
    call.tokens().expectEnd();
    return transfer(
        call,
        "GET",
        call.transfers().grant(call.holder(), "GET", source, IfPresent.KEEP),
        localFile);
  }

  static Output remove(Call call) {
    Location target = volumeFile(call);
    call.tokens().expectEnd();
    return transfer(
        call,
        "REMOVE",
        call.transfers().grant(call.holder(), "DELETE", target, IfPresent.KEEP),
        "");
  }

  static Output list(Call call) {
    Location location = call.store().locations().resolve(call.tokens().string());
    call.tokens().expectEnd();
    var rows = new LocalRows("path STRING, name STRING, size BIGINT, modification_time BIGINT");
    File listed = location.file().toFile();
    File[] children = listed.listFiles();
    if (children != null) {
      Arrays.sort(children);
      for (File child : children) {
        String name = child.getName() + (child.isDirectory() ? "/" : "");
        long size = child.isDirectory() ? 0 : child.length();
        rows.add(location.uri() + "/" + name, name, size, child.lastModified());
      }
    } else if (listed.isFile()) {
      rows.add(location.uri(), listed.getName(), listed.length(), listed.lastModified());
    } else {
      throw SqlError.pathNotFound(location.uri());
    }
    return call.output(rows);
  }

  private static Location volumeFile(Call call) {
    String path = call.tokens().string();
    Location location = call.store().locations().resolve(path);
    if (location.kind() != Location.Kind.VOLUME || location.isContainer() || path.endsWith("/")) {
      throw SqlError.invalidValue(
          "%s is not a file in a volume. Write /Volumes/<catalog>/<schema>/<volume>/<file>."
              .formatted(path));
    }
    return location;
  }

  private static Output transfer(Call call, String operation, String url, String localFile) {
    LocalRows row =
        new LocalRows("operation STRING, presignedUrl STRING, headers STRING, localFile STRING")
            .add(operation, url, "{}", localFile);
    return new Output(row.toDataset(call.spark()), true);
  }
}
