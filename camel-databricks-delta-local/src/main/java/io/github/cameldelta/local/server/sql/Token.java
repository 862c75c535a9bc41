package io.github.cameldelta.local.server.sql;

import org.apache.spark.sql.catalyst.util.SparkParserUtils$;

/** A piece of a statement, as written, and where it starts in the statement's text. */
public record Token(Kind kind, String text, int start) {

  /** What a token is. Keywords, bare names and digits are all words. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    SYMBOL
  }

  public int end() {
    return start + text.length();
  }

  /** Whether this is the given keyword or symbol. Quoted text is never either. */
  public boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  public boolean isString() {
    return kind == Kind.STRING;
  }

  /** The text without its quotes and escapes. */
  public String value() {
    return switch (kind) {
      case QUOTED_NAME -> text.substring(1, text.length() - 1).replace("``", "`");
      case STRING -> SparkParserUtils$.MODULE$.unescapeSQLString(text, true);
      case WORD, SYMBOL -> text;
    };
  }
}
