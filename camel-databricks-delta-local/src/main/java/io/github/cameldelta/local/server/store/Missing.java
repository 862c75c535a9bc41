package io.github.cameldelta.local.server.store;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import java.util.Locale;

/** The errors for a name that the metastore does not hold. */
public final class Missing {
  private Missing() {}

  public static SqlError catalog(String name) {
    return error("CATALOG_NOT_FOUND", "42P08", "catalog", SqlText.quoted(name));
  }

  public static SqlError schema(SchemaName name) {
    return error("SCHEMA_NOT_FOUND", "42704", "schema", name.quoted());
  }

  public static SqlError table(ObjectName name) {
    return error("TABLE_OR_VIEW_NOT_FOUND", "42P01", "table", name.quoted());
  }

  public static SqlError volume(ObjectName name) {
    return error("UC_VOLUME_NOT_FOUND", "42704", "volume", name.quoted());
  }

  private static SqlError error(String errorClass, String sqlState, String kind, String name) {
    return new SqlError(
        errorClass,
        sqlState,
        "The %s %s cannot be found. Check the spelling, or run CREATE %s."
            .formatted(kind, name, kind.toUpperCase(Locale.ROOT)));
  }
}
