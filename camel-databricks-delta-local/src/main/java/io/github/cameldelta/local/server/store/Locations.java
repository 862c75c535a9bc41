package io.github.cameldelta.local.server.store;

import static java.util.Objects.requireNonNullElse;

import io.github.cameldelta.local.server.sql.SqlError;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Maps the paths that SQL and S3 requests name to files inside the data directory. */
public final class Locations {
  public static final List<String> S3_SCHEMES = List.of("s3", "s3a", "s3n");

  private static final Pattern VOLUME =
      Pattern.compile("(?:dbfs:/*)?/Volumes/([^/]+)/([^/]+)/([^/]+)(?:/(.*))?", Pattern.DOTALL);
  private static final Pattern OBJECT =
      Pattern.compile("s3[an]?://([^/]+)(?:/(.*))?", Pattern.DOTALL);
  private static final Pattern BUCKET_NAME = Pattern.compile("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]");

  private final DataDirectory data;
  private final Metastore metastore;

  public Locations(DataDirectory data, Metastore metastore) {
    this.data = data;
    this.metastore = metastore;
  }

  /** Resolves a path whose volume or bucket exists. */
  public Location resolve(String path) {
    Matcher volume = VOLUME.matcher(path);
    if (volume.matches()) {
      ObjectName name = new SchemaName(volume.group(1), volume.group(2)).child(volume.group(3));
      Path directory = metastore.volume(name).orElseThrow(() -> Missing.volume(name));
      String root = "/Volumes/" + String.join("/", name.parts());
      return within(Location.Kind.VOLUME, root, directory, volume.group(4));
    }
    Matcher object = OBJECT.matcher(path);
    if (object.matches()) {
      String root = "s3://" + object.group(1);
      Path directory =
          bucketDirectory(object.group(1))
              .filter(Files::isDirectory)
              .orElseThrow(() -> SqlError.pathNotFound(path + " (there is no such bucket)"));
      return within(Location.Kind.BUCKET, root, directory, object.group(2));
    }
    throw notServed(path);
  }

  /** Where a bucket is or would be. Empty if S3 would refuse the name. */
  public Optional<Path> bucketDirectory(String name) {
    return BUCKET_NAME.matcher(name).matches()
        ? Optional.of(data.buckets().resolve(name))
        : Optional.empty();
  }

  public static SqlError notServed(String path) {
    return new SqlError(
        "INSUFFICIENT_PERMISSIONS",
        "42501",
        "Cannot use the path %s: the local warehouse serves only /Volumes/<catalog>/<schema>/<volume>/... and s3://<bucket>/..."
            .formatted(path));
  }

  private static Location within(
      Location.Kind kind, String root, Path container, @Nullable String relative) {
    var uri = new StringBuilder(root);
    Path file = container;
    for (String segment : requireNonNullElse(relative, "").split("/", -1)) {
      if (segment.equals(".") || segment.equals("..") || segment.contains(File.separator)) {
        throw SqlError.invalidValue(
            "Cannot use the path %s/%s: leave out '%s'.".formatted(root, relative, segment));
      }
      if (!segment.isEmpty()) {
        uri.append('/').append(segment);
        file = child(file, segment);
      }
    }
    if (!file.startsWith(container)) {
      throw notServed(uri.toString());
    }
    return new Location(kind, uri.toString(), container, file);
  }

  private static Path child(Path directory, String name) {
    try {
      return directory.resolve(name);
    } catch (InvalidPathException e) {
      throw SqlError.invalidValue(
          "Cannot use the file name '%s': %s. Names outside ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8."
              .formatted(name, e.getReason()));
    }
  }
}
