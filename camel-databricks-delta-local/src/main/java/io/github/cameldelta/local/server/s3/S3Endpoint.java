package io.github.cameldelta.local.server.s3;

import static java.util.stream.Collectors.joining;

import io.github.cameldelta.local.server.fault.Disruption;
import io.github.cameldelta.local.server.fault.Rules;
import io.github.cameldelta.local.server.fault.Target;
import io.github.cameldelta.local.server.http.Endpoint;
import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Locations;
import io.github.cameldelta.local.server.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Routes S3 requests in path style. Their signatures are not checked: any access key will do. */
public final class S3Endpoint implements Endpoint {
  private static final Pattern BUCKET_AND_KEY = Pattern.compile("/([^/]+)/?(.*)", Pattern.DOTALL);

  /** Each of these asks for something that would otherwise silently not happen. */
  private static final List<String> REFUSED_HEADERS =
      List.of("x-amz-copy-source", "x-amz-server-side-encryption-customer-key", "If-Match");

  private static final Map<String, Target> FAULT_TARGETS =
      Map.of(
          "PUT", Target.UPLOAD, "PUT partNumber uploadId", Target.UPLOAD, "DELETE", Target.DELETE);

  private final Locations locations;
  private final ObjectCalls objects;
  private final MultipartCalls multipart;
  private final Rules faults;

  public S3Endpoint(Store store, Rules faults) {
    this.faults = faults;
    this.locations = store.locations();
    this.objects = new ObjectCalls(store.uploads());
    this.multipart = new MultipartCalls(store.uploads());
  }

  @Override
  public void handle(Exchange exchange) throws IOException {
    try {
      route(exchange);
    } catch (S3Error e) {
      e.send(exchange);
    } catch (SqlError e) {
      S3Error.invalidArgument(e.getMessage()).send(exchange);
    } catch (Disruption e) {
      S3Error.of(e.status().orElseThrow(() -> e), String.valueOf(e.getMessage())).send(exchange);
    }
  }

  private void route(Exchange exchange) throws IOException {
    Matcher path = BUCKET_AND_KEY.matcher(exchange.path());
    if (!path.matches()) {
      throw S3Error.notImplemented("calls that name no bucket. Use path-style addressing.");
    }
    for (String header : REFUSED_HEADERS) {
      if (exchange.header(header).isPresent()) {
        throw S3Error.notImplemented("the header " + header + ".");
      }
    }
    String bucket = path.group(1);
    String key = path.group(2);
    Path directory =
        locations
            .bucketDirectory(bucket)
            .orElseThrow(
                () -> new S3Error(400, "InvalidBucketName", "Not a valid name: " + bucket));
    if (key.isEmpty() && call(exchange).equals("PUT")) {
      Files.createDirectories(directory);
      exchange.reply(200);
    } else if (!Files.isDirectory(directory)) {
      throw new S3Error(
          404, "NoSuchBucket", "The bucket " + bucket + " does not exist. Create it.");
    } else if (key.isEmpty()) {
      routeBucket(exchange, bucket, directory);
    } else if (("/" + key + "/").contains("//")) {
      throw S3Error.invalidArgument("A key is stored as a path, so no part of it may be empty.");
    } else {
      routeObject(
          exchange, new S3Object(bucket, key, locations.resolve("s3://" + bucket + "/" + key)));
    }
  }

  private static void routeBucket(Exchange exchange, String bucket, Path directory)
      throws IOException {
    if (call(exchange).equals("HEAD")) {
      exchange.reply(200);
    } else if (exchange.method().equals("GET") && "2".equals(exchange.query().get("list-type"))) {
      Listing.send(exchange, bucket, directory);
    } else {
      throw S3Error.notImplemented("this call on a bucket: " + call(exchange));
    }
  }

  private void routeObject(Exchange exchange, S3Object object) throws IOException {
    Target target = FAULT_TARGETS.get(call(exchange));
    if (target != null) {
      faults.check(target, object.key());
    }
    switch (call(exchange)) {
      case "PUT" -> objects.put(exchange, object);
      case "GET", "HEAD" -> objects.get(exchange, object);
      case "DELETE" -> objects.delete(exchange, object);
      case "POST uploads" -> multipart.create(exchange, object);
      case "PUT partNumber uploadId" -> multipart.putPart(exchange, object);
      case "POST uploadId" -> multipart.complete(exchange, object);
      case "DELETE uploadId" -> multipart.abort(exchange, object);
      default -> throw S3Error.notImplemented("this call on an object: " + call(exchange));
    }
  }

  /** The method and the names of the parameters, which together pick the operation. */
  private static String call(Exchange exchange) {
    return Stream.concat(
            Stream.of(exchange.method()),
            exchange.query().keySet().stream().filter(name -> !name.equals("x-id")).sorted())
        .collect(joining(" "));
  }
}
