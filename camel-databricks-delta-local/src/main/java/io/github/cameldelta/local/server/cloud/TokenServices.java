package io.github.cameldelta.local.server.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.local.server.http.Endpoint;
import io.github.cameldelta.local.server.http.Exchange;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * AWS's STS, and an OAuth token endpoint for ADLS and GCS. They make up credentials for anyone,
 * which open nothing that was closed: storage checks none, and the warehouse takes none of them.
 */
final class TokenServices implements Endpoint {
  private static final int SECONDS = 3600;
  private static final Pattern STS_ACTION =
      Pattern.compile("(?:^|&)Action=(GetSessionToken|AssumeRole)(?:&|$)");

  static boolean takes(Exchange exchange) {
    return exchange.method().equals("POST")
        && exchange.header("Content-Type").orElse("").contains("x-www-form-urlencoded")
        && exchange.path().matches("/|(/[^/]+)?/oauth2(/v2\\.0)?/token");
  }

  @Override
  public void handle(Exchange exchange) throws IOException {
    if (!exchange.path().equals("/")) {
      exchange.replyJson(
          200, Map.of("access_token", madeUp(), "token_type", "Bearer", "expires_in", SECONDS));
      return;
    }
    Matcher action = STS_ACTION.matcher(new String(exchange.body().readAllBytes(), UTF_8));
    if (!action.find()) {
      exchange.replyError(400, "InvalidAction", "STS has only GetSessionToken and AssumeRole.");
      return;
    }
    String reply =
        """
        <%1$sResponse><%1$sResult><Credentials><AccessKeyId>%2$s</AccessKeyId>\
        <SecretAccessKey>%3$s</SecretAccessKey><SessionToken>%4$s</SessionToken>\
        <Expiration>%5$s</Expiration></Credentials></%1$sResult></%1$sResponse>"""
            .formatted(
                action.group(1), madeUp(), madeUp(), madeUp(), Instant.now().plusSeconds(SECONDS));
    exchange.reply(200, "text/xml", reply.getBytes(UTF_8));
  }

  private static String madeUp() {
    return "storage-" + UUID.randomUUID();
  }
}
