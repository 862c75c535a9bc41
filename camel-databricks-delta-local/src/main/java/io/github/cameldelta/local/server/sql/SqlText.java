package io.github.cameldelta.local.server.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes names and values as SQL. */
public final class SqlText {
  private SqlText() {}

  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String quoted(List<String> parts) {
    return parts.stream().map(SqlText::quoted).collect(joining("."));
  }

  /** A string literal. The brace is escaped so that Spark substitutes no variable in it. */
  public static String literal(String value) {
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'";
  }
}
