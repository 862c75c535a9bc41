package io.github.cameldelta.warehouse;

import io.github.cameldelta.warehouse.WarehouseException.Kind;
import java.util.regex.Pattern;

/** Says why there is no connection, and which options to look at. */
final class SignInErrors {
  private static final Pattern PROXY_REFUSED =
      Pattern.compile("(?i)Proxy Authentication Required|(code|status|HTTP)\\W{0,3}407\\b");
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?i)Unauthenticated|Unauthorized|PermissionDenied|Forbidden|invalid access token"
              + "|invalid_(client|grant)|AADSTS\\d+|(code|status|HTTP)\\W{0,3}40[13]\\b");
  private static final Pattern BAD_SETTINGS =
      Pattern.compile(
          "DatabricksParsingException|DatabricksValidationException|SSLHandshakeException"
              + "|Error while parsing auth config"
              + "|NotFound:|ResourceDoesNotExist|(?i:(code|status|HTTP)\\W{0,3}40[04]\\b)");

  private SignInErrors() {}

  static WarehouseException of(ErrorText error, ConnectionSettings settings) {
    String workspace = settings.url().workspace();
    if (error.mentions(PROXY_REFUSED)) {
      return proxyRefusal();
    }
    if (error.mentions(REFUSED)) {
      return refusal(settings);
    }
    String suspects = settings.signIn() instanceof SignIn.Pool ? "dataSource" : "jdbcUrl";
    return new WarehouseException(
        error.mentions(BAD_SETTINGS) || !error.errorClass().isEmpty()
            ? Kind.FATAL
            : Kind.UNAVAILABLE,
        error.errorClass(),
        "there is no connection to %s: %s. Check %s%s and the network"
            .formatted(
                workspace,
                error.summary(),
                suspects,
                settings.proxy() == null ? "" : ", proxyHost, proxyUser, proxyPassword"));
  }

  static WarehouseException refusal(ConnectionSettings settings) {
    return new WarehouseException(
        Kind.FATAL, "", settings.url().workspace() + " " + settings.signIn().refusal());
  }

  static WarehouseException proxyRefusal() {
    return new WarehouseException(
        Kind.FATAL, "", "the proxy refused the login. Check proxyUser and proxyPassword");
  }
}
