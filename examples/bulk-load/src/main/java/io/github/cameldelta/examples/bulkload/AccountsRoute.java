package io.github.cameldelta.examples.bulkload;

import io.github.cameldelta.local.LocalWarehouse;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;

/** Cleans a JSON array of accounts, and loads it with one COPY INTO. */
final class AccountsRoute extends RouteBuilder {
  static final String START = "direct:accounts";

  @Override
  public void configure() {
    from(START)
        .unmarshal()
        .json(List.class)
        .process(AccountsRoute::cleanTypes)
        .to(
            "databricks-delta:sales.accounts"
                + "?jdbcUrl={{warehouse.jdbcUrl}}"
                + "&token={{warehouse.token}}"
                + "&autoCreateTable=true"
                + "&stagingLocation={{bucket.location}}"
                + "&stagingEndpoint={{bucket.endpoint}}"
                + "&s3AccessKey={{bucket.accessKey}}"
                + "&s3SecretKey={{bucket.secretKey}}"
                + "&s3Region={{bucket.region}}");
  }

  /** "Customer - Direct" becomes "Direct". A type without a dash stays as it is. */
  private static void cleanTypes(Exchange exchange) {
    @SuppressWarnings("unchecked")
    List<Map<String, Object>> accounts = exchange.getIn().getBody(List.class);
    for (Map<String, Object> account : accounts) {
      account.computeIfPresent(
          "Type", (field, type) -> type.toString().replaceFirst("(.*) - (.*)", "$2"));
    }
  }

  /** The route's placeholders for a local warehouse, which also serves S3 and takes any keys. */
  static Properties propertiesFor(LocalWarehouse warehouse) {
    Properties properties = new Properties();
    properties.setProperty("warehouse.jdbcUrl", warehouse.jdbcUrl());
    properties.setProperty("warehouse.token", warehouse.token());
    properties.setProperty("bucket.location", "s3://staging/accounts");
    properties.setProperty("bucket.endpoint", warehouse.s3Endpoint());
    properties.setProperty("bucket.accessKey", "local");
    properties.setProperty("bucket.secretKey", "local");
    properties.setProperty("bucket.region", "us-east-1");
    return properties;
  }
}
