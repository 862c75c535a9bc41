package io.github.cameldelta.local.server.http;

import java.io.IOException;

/** Answers a share of the requests that reach the warehouse's port. */
@FunctionalInterface
public interface Endpoint {
  void handle(Exchange exchange) throws IOException;
}
