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

/** Maps the paths that SQL and the storage services name to files inside the data directory. */
public final class Locations {
  public static final List<String> SCHEMES = List.of("s3", "s3a", "s3n", "abfss", "gs", "dbfs");

  private static final Pattern VOLUME =
      Pattern.compile("(?:dbfs:/*)?/Volumes/([^/]+)/([^/]+)/([^/]+)(?:/(.*))?", Pattern.DOTALL);
  private static final Pattern OBJECT =
      Pattern.compile("s3[an]?://([^/]+)(?:/(.*))?", Pattern.DOTALL);
  private static final Pattern ADLS =
      Pattern.compile(
          "abfss://([^/@]+)@([^/.]+)\\.dfs\\.core\\."
              + "(?:windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn)(?:/(.*))?",
          Pattern.DOTALL);
  private static final Pattern GCS = Pattern.compile("gs://([^/]+)(?:/(.*))?", Pattern.DOTALL);
  private static final Pattern DBFS =
      Pattern.compile("dbfs:/++(?!(?i:Volumes?)(?:/|$))(.*)", Pattern.DOTALL);
  private static final Pattern GCS_BUCKET_NAME =
      Pattern.compile("[a-z0-9][a-z0-9._-]{1,61}[a-z0-9]");
  private static final Pattern BUCKET_NAME = Pattern.compile("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]");

  private final DataDirectory data;
  private final Metastore metastore;

  Locations(DataDirectory data, Metastore metastore) {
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
      return inBucket(
          path, "s3://" + object.group(1), bucketDirectory(object.group(1)), object.group(2));
    }
    Matcher adls = ADLS.matcher(path);
    if (adls.matches()) {
      String root = adls.group(3) == null ? path : path.substring(0, adls.start(3) - 1);
      return inBucket(path, root, containerDirectory(adls.group(2), adls.group(1)), adls.group(3));
    }
    Matcher gcs = GCS.matcher(path);
    if (gcs.matches()) {
      return inBucket(
          path, "gs://" + gcs.group(1), googleBucketDirectory(gcs.group(1)), gcs.group(2));
    }
    Matcher dbfs = DBFS.matcher(path);
    if (dbfs.matches()) {
      return within(
          Location.Kind.BUCKET, "dbfs:", data.buckets().resolve(DataDirectory.DBFS), dbfs.group(1));
    }
    throw notServed(path);
  }

  private static Location inBucket(
      String path, String root, Optional<Path> bucket, @Nullable String relative) {
    Path directory =
        bucket
            .filter(Files::isDirectory)
            .orElseThrow(() -> SqlError.pathNotFound(path + " (there is no such bucket)"));
    return within(Location.Kind.BUCKET, root, directory, relative);
  }

  /** Where an ADLS container is or would be. Empty if Azure would refuse either name. */
  public Optional<Path> containerDirectory(String account, String name) {
    return account.matches("[a-z0-9]{3,24}") && name.matches("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*")
        ? Optional.of(data.buckets().resolve(DataDirectory.ADLS).resolve(account).resolve(name))
        : Optional.empty();
  }

  /** Where a GCS bucket is or would be. Empty if Google would refuse the name. */
  public Optional<Path> googleBucketDirectory(String name) {
    return GCS_BUCKET_NAME.matcher(name).matches()
        ? Optional.of(data.buckets().resolve(DataDirectory.GCS).resolve(name))
        : Optional.empty();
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
        "Cannot use the path %s: the local warehouse serves only /Volumes/<catalog>/<schema>/<volume>/..., and paths that start with s3://, abfss://, gs:// or dbfs:/"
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
