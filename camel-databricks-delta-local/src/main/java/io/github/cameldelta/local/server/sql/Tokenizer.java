package io.github.cameldelta.local.server.sql;

import io.github.cameldelta.local.server.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Splits a statement into tokens by the rules of Spark's lexer, and drops its comments. */
final class Tokenizer {
  private final String sql;
  private int position;

  private Tokenizer(String sql) {
    this.sql = sql;
  }

  static List<Token> tokenize(String sql) {
    var tokenizer = new Tokenizer(sql);
    var tokens = new ArrayList<Token>();
    while (tokenizer.skipToToken()) {
      int start = tokenizer.position;
      Kind kind = tokenizer.scan();
      tokens.add(new Token(kind, sql.substring(start, tokenizer.position), start));
    }
    return tokens;
  }

  private boolean skipToToken() {
    while (position < sql.length()) {
      char next = sql.charAt(position);
      if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
        position++;
      } else if (at("--")) {
        skipLineComment();
      } else if (at("/*")) {
        skipBlockComment();
      } else {
        return true;
      }
    }
    return false;
  }

  private void skipLineComment() {
    while (position < sql.length() && !at("\n") && !at("\r")) {
      position += at("\\\n") ? 2 : 1;
    }
  }

  private void skipBlockComment() {
    int start = position;
    int depth = 0;
    do {
      if (position >= sql.length()) {
        throw unclosed("comment", start);
      } else if (at("/*")) {
        depth++;
        position += 2;
      } else if (at("*/")) {
        depth--;
        position += 2;
      } else {
        position++;
      }
    } while (depth > 0);
  }

  private Kind scan() {
    char first = sql.charAt(position);
    if (first == '`') {
      do {
        skipVerbatim("quoted name");
      } while (at("`"));
      return Kind.QUOTED_NAME;
    }
    if (first == '\'' || first == '"') {
      skipEscapedString();
      return Kind.STRING;
    }
    position++;
    if ((first == 'r' || first == 'R') && (at("'") || at("\""))) {
      skipVerbatim("string");
      return Kind.STRING;
    }
    if (!isWordPart(first)) {
      return Kind.SYMBOL;
    }
    while (position < sql.length() && isWordPart(sql.charAt(position))) {
      position++;
    }
    return Kind.WORD;
  }

  private void skipVerbatim(String what) {
    int close = sql.indexOf(sql.charAt(position), position + 1);
    if (close < 0) {
      throw unclosed(what, position);
    }
    position = close + 1;
  }

  private void skipEscapedString() {
    int start = position++;
    while (position < sql.length()) {
      char next = sql.charAt(position);
      position += next == '\\' ? 2 : 1;
      if (next == sql.charAt(start)) {
        return;
      }
    }
    throw unclosed("string", start);
  }

  private boolean at(String text) {
    return sql.startsWith(text, position);
  }

  private static boolean isWordPart(char character) {
    return character == '_' || Character.isLetterOrDigit(character);
  }

  private static SqlError unclosed(String what, int start) {
    return SqlError.syntax(
        "Syntax error: the %s that starts at offset %s is never closed.".formatted(what, start));
  }
}
