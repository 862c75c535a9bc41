package io.github.cameldelta.local.server.store;

import io.github.cameldelta.local.server.sql.SqlText;
import java.util.List;

/** The full name of a table or a volume, in lower case. */
public record ObjectName(SchemaName schema, String name) {
  public ObjectName {
    name = Names.normal(name);
  }

  public List<String> parts() {
    return List.of(schema.catalog(), schema.name(), name);
  }

  public String quoted() {
    return SqlText.quoted(parts());
  }
}
