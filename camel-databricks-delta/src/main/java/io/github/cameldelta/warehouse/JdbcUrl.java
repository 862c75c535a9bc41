package io.github.cameldelta.warehouse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A checked {@code jdbcUrl}.
 *
 * @param workspace the host, with its port unless that is 443
 */
public record JdbcUrl(String text, String workspace) {
  private static final Pattern FORM =
      Pattern.compile("jdbc:(?:databricks|spark)://([^/;@\\s]+)((?:[/;].*)?)", Pattern.DOTALL);
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(pwd|password|passphrase|secret|accesstoken|refreshtoken)");

  public static JdbcUrl parse(String url) {
    Matcher form = FORM.matcher(url.strip());
    if (!form.matches()) {
      throw new IllegalArgumentException(
          "Cannot use jdbcUrl: it must look like jdbc:databricks://host:443/default;httpPath=..."
              + " Copy it from the warehouse's connection details.");
    }
    for (String setting : form.group(2).split(";", -1)) {
      int equals = setting.indexOf('=');
      if (equals > 0) {
        refuseSecret("jdbcUrl", setting.substring(0, equals).strip());
      }
    }
    String workspace = form.group(1).toLowerCase(Locale.ROOT).replaceFirst(":443$", "");
    return new JdbcUrl("jdbc:databricks://" + form.group(1) + form.group(2), workspace);
  }

  /** Camel masks options by their names when it logs a URI, so it would show such a secret. */
  static void refuseSecret(String option, String driverProperty) {
    if (SECRET_NAME.matcher(driverProperty).matches()) {
      throw new IllegalArgumentException(
          "Cannot use %s: it holds the secret %s, which Camel would log with the URI."
                  .formatted(option, driverProperty)
              + " Remove it, and sign in with the token option.");
    }
  }
}
