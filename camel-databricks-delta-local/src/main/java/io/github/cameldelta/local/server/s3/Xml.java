package io.github.cameldelta.local.server.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameldelta.local.server.http.Exchange;
import java.io.IOException;
import org.apache.commons.text.StringEscapeUtils;

/** An XML element of a reply. */
final class Xml {
  private final String name;
  private final StringBuilder content = new StringBuilder();

  Xml(String name) {
    this.name = name;
  }

  Xml add(String child, Object text) {
    content.append(element(child, StringEscapeUtils.escapeXml10(text.toString())));
    return this;
  }

  Xml add(Xml child) {
    content.append(element(child.name, child.content));
    return this;
  }

  void send(Exchange exchange, int status) throws IOException {
    String document = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + element(name, content);
    exchange.reply(status, "application/xml", document.getBytes(UTF_8));
  }

  private static String element(String name, CharSequence content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
