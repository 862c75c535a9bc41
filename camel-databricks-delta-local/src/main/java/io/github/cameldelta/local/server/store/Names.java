package io.github.cameldelta.local.server.store;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.SqlText;
import java.util.Locale;
import java.util.regex.Pattern;

/** Unity Catalog's rules for the names of catalogs, schemas, tables and volumes. */
public final class Names {
  public static final String DEFAULT_CATALOG = "main";
  public static final String DEFAULT_SCHEMA = "default";
  public static final String INFORMATION_SCHEMA = "information_schema";

  private static final Pattern VALID = Pattern.compile("[^. /\\x00-\\x1F\\x7F]{1,255}");

  private Names() {}

  /** The form in which a name is stored and compared. */
  public static String normal(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public static void requireValid(String name) {
    if (!VALID.matcher(name).matches()) {
      throw SqlError.invalidValue(
          "%s is not a valid name. Use 1 to 255 characters, and no period, space, slash or control character."
              .formatted(SqlText.quoted(name)));
    }
  }
}
