package io.github.cameldelta;

import io.github.cameldelta.file.FileFormats;
import io.github.cameldelta.lane.Batching;
import io.github.cameldelta.staging.StagingSettings;
import io.github.cameldelta.warehouse.ConnectionSettings;
import java.util.Set;
import org.apache.camel.CamelContext;

/**
 * The connection, staging and batching options, checked. Endpoints that agree on them share
 * batches.
 */
record OutletSettings(
    ConnectionSettings connection,
    StagingSettings staging,
    FileFormats formats,
    Batching batching) {

  static OutletSettings of(
      CamelContext context, DatabricksDeltaConfiguration options, Set<String> given) {
    return new OutletSettings(
        ConnectionOptions.check(context, options, given),
        StagingOptions.check(context, options, given),
        StagingOptions.formats(options),
        BatchingOptions.check(options));
  }
}
