package io.github.cameldelta.local.server.cloud;

import io.github.cameldelta.local.server.fault.Rules;
import io.github.cameldelta.local.server.http.Endpoint;
import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.s3.S3Endpoint;
import io.github.cameldelta.local.server.store.Store;
import java.util.Optional;

/** The clouds' services, which share the warehouse's port. */
public final class CloudStorage {
  private final Endpoint tokens = new TokenServices();
  private final Endpoint s3;
  private final Endpoint adls;
  private final Endpoint gcs;

  public CloudStorage(Store store, Rules faults) {
    s3 = new S3Endpoint(store, faults);
    adls = new AdlsEndpoint(store, faults);
    gcs = new GcsEndpoint(store, faults);
  }

  /** By headers where it can, so that no bucket's name clashes with another endpoint's path. */
  public Optional<Endpoint> serviceFor(Exchange exchange) {
    if (TokenServices.takes(exchange)) {
      return Optional.of(tokens);
    } else if (exchange.header("Authorization").orElse("").startsWith("AWS4-")
        || exchange.header("amz-sdk-invocation-id").isPresent()) {
      return Optional.of(s3);
    } else if (exchange.header("x-ms-version").isPresent()) {
      return Optional.of(adls);
    }
    return GcsEndpoint.takes(exchange) ? Optional.of(gcs) : Optional.empty();
  }
}
