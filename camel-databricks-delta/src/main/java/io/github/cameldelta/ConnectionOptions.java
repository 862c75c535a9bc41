package io.github.cameldelta;

import static io.github.cameldelta.Options.absolute;
import static io.github.cameldelta.Options.atLeast;
import static io.github.cameldelta.Options.duration;
import static io.github.cameldelta.Options.optional;
import static io.github.cameldelta.Options.required;
import static java.util.Objects.requireNonNull;

import io.github.cameldelta.api.DatabricksConnection;
import io.github.cameldelta.warehouse.ConnectionSettings;
import io.github.cameldelta.warehouse.HttpProxy;
import io.github.cameldelta.warehouse.JdbcUrl;
import io.github.cameldelta.warehouse.Secret;
import io.github.cameldelta.warehouse.SignIn;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Checks the connection options. */
final class ConnectionOptions {
  private static final int DEFAULT_POOL_SIZE = 8;

  private static final List<String> PROXY =
      List.of("proxyHost", "proxyPort", "proxyUser", "proxyPassword");
  private static final List<List<String>> WAYS =
      List.of(
          List.of("token"),
          List.of("tokenSupplier"),
          List.of("clientId", "clientSecret", "tenantId", "refreshToken"),
          List.of("username", "password"),
          List.of("dataSource"));

  /** Options that are inherited only along with the one whose secret or port they are. */
  private static final Map<String, List<String>> BELONGINGS =
      Map.of(
          "clientId", List.of("clientSecret", "refreshToken"),
          "username", List.of("password"),
          "proxyHost", List.of("proxyUser", "proxyPassword"));

  /** The driver's properties that say who signs in, and where. */
  private static final String DRIVER_SIGN_IN = "(?i)(O?Auth|OIDC|Azure|Google|UseJWT).*|UID";

  private ConnectionOptions() {}

  static ConnectionSettings check(
      CamelContext context, DatabricksDeltaConfiguration endpoint, Set<String> given) {
    DatabricksDeltaConfiguration options = resolve(context, endpoint, given);
    int poolSize = atLeast(0, "connectionPoolSize", options.getConnectionPoolSize());
    String spool = options.getSpoolDirectory();
    DataSource pool = options.getDataSource();
    JdbcUrl url =
        pool != null
            ? PoolIdentity.of(context, pool, options.getJdbcUrl(), given)
            : JdbcUrl.parse(
                required(
                    "jdbcUrl",
                    options.getJdbcUrl(),
                    "the JDBC URL in the warehouse's connection details"));
    Map<String, String> properties = Options.texts(options.getJdbc());
    return new ConnectionSettings(
        url,
        signIn(options, url, properties, given),
        pool == null ? proxy(new OptionBean(options), "proxy") : null,
        properties,
        poolSize == 0 ? DEFAULT_POOL_SIZE : poolSize,
        Options.rate("queriesPerSecond", options.getQueriesPerSecond()),
        duration("queryTimeout", options.getQueryTimeout()),
        spool == null
            ? absolute(System.getProperty("java.io.tmpdir"))
            : absolute(spool).resolve("scratch"));
  }

  /** The endpoint's own options over those of its connection, or else of the component. */
  private static DatabricksDeltaConfiguration resolve(
      CamelContext context, DatabricksDeltaConfiguration endpoint, Set<String> given) {
    DatabricksDeltaConfiguration options = endpoint.copy();
    OptionBean bean = new OptionBean(options);
    Object connection = options.getConnection();
    if (connection != null) {
      OptionBean named =
          new OptionBean(
              OptionBean.resolve(
                  context,
                  "connection",
                  connection,
                  DatabricksConnection.class,
                  DatabricksConnection::new));
      for (String option : OptionBean.optionsOf(DatabricksConnection.class)) {
        boolean fallsBack =
            PROXY.contains(option)
                ? PROXY.stream().noneMatch(named::isSet)
                : option.equals("jdbcUrl") && !named.isSet(option);
        if (!given.contains(option) && !fallsBack) {
          bean.set(option, named.get(option));
        }
      }
      if (!given.contains("dataSource")) {
        options.setDataSource(null);
      }
    }
    if (given.contains("connection")) {
      options
          .getJdbc()
          .keySet()
          .removeIf(name -> name.matches(DRIVER_SIGN_IN) && !given.contains("jdbc." + name));
    }
    bean.keepChosen(WAYS, given);
    BELONGINGS.forEach(
        (owner, belongings) ->
            belongings.stream()
                .filter(option -> given.contains(owner) && !given.contains(option))
                .forEach(option -> bean.set(option, null)));
    for (String option : given) {
      if (options.getDataSource() != null
          && (PROXY.contains(option) || option.startsWith("jdbc."))) {
        throw Applicability.refusal(option, "connections that do not come from dataSource");
      }
    }
    return options;
  }

  /** As the driver will see it, where the URL wins. */
  private static String driverSetting(JdbcUrl url, Map<String, String> properties, String name) {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(properties);
    return url.setting(name).isEmpty() ? anyCase.getOrDefault(name, "") : url.setting(name);
  }

  private static SignIn signIn(
      DatabricksDeltaConfiguration options,
      JdbcUrl url,
      Map<String, String> properties,
      Set<String> given) {
    OptionBean bean = new OptionBean(options);
    List<String> way = bean.onlyWay(WAYS);
    boolean driverUsesOAuth = driverSetting(url, properties, "AuthMech").equals("11");
    String flow = driverSetting(url, properties, "Auth_Flow");
    boolean driverSignsIn = driverUsesOAuth && !flow.matches("0?");
    // In any other flow the driver ignores a token, and signs in as someone else.
    if (driverSignsIn && (way.contains("token") || way.contains("tokenSupplier"))) {
      boolean ownFlow =
          url.setting("Auth_Flow").isEmpty()
              ? given.stream().anyMatch("jdbc.Auth_Flow"::equalsIgnoreCase)
              : given.contains("jdbcUrl");
      if (ownFlow && !given.contains(way.get(0))) {
        return new SignIn.ByDriver();
      }
      throw new IllegalArgumentException(
          "Cannot use both %s and Auth_Flow=%s: they are different ways to sign in. Remove one."
              .formatted(way.get(0), flow));
    }
    return switch (way.isEmpty() ? "" : way.get(0)) {
      case "token" -> new SignIn.Token(secret(bean, "token"));
      case "tokenSupplier" -> new SignIn.SuppliedToken(requireNonNull(options.getTokenSupplier()));
      case "clientId" -> oauth(options, url);
      case "username" -> login(bean, driverUsesOAuth);
      case "dataSource" -> new SignIn.Pool(requireNonNull(options.getDataSource()));
      default -> {
        if (!driverSignsIn) {
          throw new IllegalArgumentException(
              "The option token is missing. Set it, on the endpoint%s, to a personal access token."
                      .formatted(
                          options.getConnection() == null
                              ? " or the component"
                              : " or its connection")
                  + " Or sign in with clientId and clientSecret, tokenSupplier or dataSource.");
        }
        yield new SignIn.ByDriver();
      }
    };
  }

  private static SignIn oauth(DatabricksDeltaConfiguration options, JdbcUrl url) {
    OptionBean bean = new OptionBean(options);
    String clientId = optional(options.getClientId());
    if (clientId == null && url.setting("OAuth2ClientId").isEmpty()) {
      List.of("clientSecret", "refreshToken", "tenantId").forEach(o -> bean.require(o, "clientId"));
    }
    if (!bean.isSet("refreshToken")) {
      List.of("clientId", "tenantId").forEach(option -> bean.require(option, "clientSecret"));
    }
    String tenant = optional(options.getTenantId());
    if (tenant != null && !tenant.matches("[\\w.-]+")) {
      throw new IllegalArgumentException(
          "Cannot use tenantId: it must be the tenant's id or its domain name.");
    }
    return new SignIn.OAuth(
        clientId == null ? url.setting("OAuth2ClientId") : clientId,
        Secret.of("clientSecret", options.getClientSecret()),
        tenant,
        Secret.of("refreshToken", options.getRefreshToken()));
  }

  private static SignIn login(OptionBean bean, boolean driverUsesOAuth) {
    bean.require("username", "password");
    Secret user =
        bean.isSet("username") ? secret(bean, "username") : new Secret("username", "token");
    if (!driverUsesOAuth && !user.value().matches("token|file:.*")) {
      throw new IllegalArgumentException(
          "Cannot use username: the driver takes only username=token, with a token as password,"
              + " or a service principal if jdbcUrl has AuthMech=11;Auth_Flow=1.");
    }
    return new SignIn.Login(user, secret(bean, "password"));
  }

  /** The proxy whose options start with {@code prefix}, if it is set. */
  static @Nullable HttpProxy proxy(OptionBean bean, String prefix) {
    String host = prefix + "Host";
    String port = prefix + "Port";
    String user = prefix + "User";
    String password = prefix + "Password";
    bean.require(host, port);
    bean.require(port, host);
    bean.require(user, host, password);
    bean.require(password, user);
    if (!(bean.get(host) instanceof String name && bean.get(port) instanceof Integer number)) {
      return null;
    }
    if (!name.strip().matches("[\\w.-]+|\\[[\\p{XDigit}:.]+\\]")) {
      throw new IllegalArgumentException(
          "Cannot use %s: it must be a host's name or address alone.".formatted(host));
    }
    if (number < 1 || number > 65_535) {
      throw Options.invalid(port, number, "it must be from 1 to 65535");
    }
    return new HttpProxy(
        name.strip(),
        number,
        Secret.of(user, (String) bean.get(user)),
        Secret.of(password, (String) bean.get(password)));
  }

  private static Secret secret(OptionBean bean, String option) {
    return new Secret(option, String.valueOf(bean.get(option)));
  }
}
