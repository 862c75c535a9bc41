package io.github.cameldelta;

import org.apache.camel.spi.UriParams;

/** The options that say what a consumer reads. */
@UriParams
public abstract class ConsumerConfiguration extends RecordConfiguration {

  ConsumerConfiguration() {}
}
