package io.github.cameldelta.local.server.store;

import io.github.cameldelta.local.server.sql.SqlText;
import java.util.List;

/** The full name of a schema, in lower case. */
public record SchemaName(String catalog, String name) {
  public SchemaName {
    catalog = Names.normal(catalog);
    name = Names.normal(name);
  }

  public ObjectName child(String objectName) {
    return new ObjectName(this, objectName);
  }

  public String quoted() {
    return SqlText.quoted(List.of(catalog, name));
  }
}
