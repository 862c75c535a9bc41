package io.github.cameldelta.examples.quarkus;

import org.apache.camel.builder.RouteBuilder;

/** Appends each JSON file of the inbox with one COPY INTO. */
public class OrdersRoute extends RouteBuilder {

  @Override
  public void configure() {
    from("file:inbox?moveFailed=.failed")
        .to("databricks-delta:main.default.orders?autoCreateTable=true");
  }
}
