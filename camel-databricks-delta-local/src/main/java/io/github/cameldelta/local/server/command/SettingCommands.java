package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.spark.LocalRows;
import io.github.cameldelta.local.server.sql.TokenCursor;
import io.github.cameldelta.local.server.store.Names;

/** SET and RESET. */
final class SettingCommands {
  private SettingCommands() {}

  static Output set(Call call) {
    TokenCursor tokens = call.tokens();
    if (tokens.atEnd()) {
      return show(call, Setting.values());
    }
    if (tokens.accept("TIME", "ZONE")) {
      String zone = tokens.accept("LOCAL") ? Setting.TIMEZONE.initial : tokens.string();
      tokens.expectEnd();
      call.settings().set(Setting.TIMEZONE, zone);
      return show(call, Setting.TIMEZONE);
    }
    Setting setting = setting(tokens);
    if (tokens.accept("=")) {
      String value = tokens.atString() ? tokens.string() : tokens.rest();
      tokens.expectEnd();
      call.settings().set(setting, value);
    }
    tokens.expectEnd();
    return show(call, setting);
  }

  static Output reset(Call call) {
    if (call.tokens().atEnd()) {
      call.settings().resetAll();
    } else {
      Setting setting = setting(call.tokens());
      call.tokens().expectEnd();
      call.settings().set(setting, setting.initial);
    }
    return call.noRows();
  }

  private static Setting setting(TokenCursor tokens) {
    return Setting.named(String.join(".", tokens.qualifiedName()));
  }

  private static Output show(Call call, Setting... settings) {
    var rows = new LocalRows("key STRING, value STRING");
    for (Setting setting : settings) {
      rows.add(Names.normal(setting.name()), call.settings().get(setting));
    }
    return call.output(rows);
  }
}
