package io.github.cameldelta.examples.bulkload;

import io.github.cameldelta.local.LocalWarehouse;
import java.io.InputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** Runs {@link AccountsRoute} once against a temporary local warehouse, and prints the accounts. */
public final class BulkLoad {

  private BulkLoad() {}

  public static void main(String[] args) throws Exception {
    System.out.println("Starting the local warehouse");
    try (LocalWarehouse warehouse = LocalWarehouse.shared();
        CamelContext camel = new DefaultCamelContext();
        InputStream accounts = BulkLoad.class.getResourceAsStream("/accounts.json")) {
      camel.getPropertiesComponent().setInitialProperties(AccountsRoute.propertiesFor(warehouse));
      camel.addRoutes(new AccountsRoute());
      camel.start();
      camel.createProducerTemplate().sendBody(AccountsRoute.START, accounts);

      warehouse
          .sql("SELECT Id, Name, Type FROM sales.accounts ORDER BY Id")
          .forEach(System.out::println);
    }
  }
}
