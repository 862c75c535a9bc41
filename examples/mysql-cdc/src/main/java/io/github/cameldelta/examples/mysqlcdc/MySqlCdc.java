package io.github.cameldelta.examples.mysqlcdc;

import org.apache.camel.main.Main;

/** Runs {@link CustomersRoute} with application.properties, until it is interrupted. */
public final class MySqlCdc {

  private MySqlCdc() {}

  public static void main(String[] args) throws Exception {
    application().run(args);
  }

  static Main application() {
    Main main = new Main();
    main.configure().addRoutesBuilder(new CustomersRoute());
    return main;
  }
}
