package io.github.cameldelta.local.server.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads a statement's tokens from left to right, for a hand-written grammar. */
public final class TokenCursor {
  private final String sql;
  private final List<Token> tokens;
  private int index;

  public TokenCursor(String sql) {
    List<Token> all = Tokenizer.tokenize(sql);
    int count = all.size();
    while (count > 0 && all.get(count - 1).is(";")) {
      count--;
    }
    this.sql = sql;
    this.tokens = all.subList(0, count);
  }

  public String sql() {
    return sql;
  }

  public List<Token> tokens() {
    return tokens;
  }

  public boolean atEnd() {
    return index == tokens.size();
  }

  /** Whether these keywords or symbols come next. */
  public boolean at(String... words) {
    return index + words.length <= tokens.size()
        && IntStream.range(0, words.length).allMatch(i -> tokens.get(index + i).is(words[i]));
  }

  public boolean atName() {
    return !atEnd() && tokens.get(index).isName();
  }

  public boolean atString() {
    return !atEnd() && tokens.get(index).isString();
  }

  /** Whether a whole number that fits an int comes next. */
  public boolean atNumber() {
    return !atEnd() && tokens.get(index).text().matches("\\d{1,9}");
  }

  /** Moves past these keywords or symbols if they all come next. */
  public boolean accept(String... words) {
    boolean found = at(words);
    if (found) {
      index += words.length;
    }
    return found;
  }

  public void expect(String... words) {
    if (!accept(words)) {
      throw expected(String.join(" ", words));
    }
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw expected("the end of the statement");
    }
  }

  public Token next() {
    if (atEnd()) {
      throw expected("more");
    }
    return tokens.get(index++);
  }

  public String name() {
    if (!atName()) {
      throw expected("a name");
    }
    return next().value();
  }

  /** The parts of a dotted name. */
  public List<String> qualifiedName() {
    var parts = new ArrayList<String>();
    do {
      parts.add(name());
    } while (accept("."));
    return parts;
  }

  /** A string. Adjacent literals are joined, so a doubled quote is not an escape. */
  public String string() {
    if (!atString()) {
      throw expected("a string");
    }
    var value = new StringBuilder();
    while (atString()) {
      value.append(next().value());
    }
    return value.toString();
  }

  /** One or more items between parentheses, with commas between them. */
  public <T> List<T> list(Supplier<T> item) {
    expect("(");
    var items = new ArrayList<T>();
    do {
      items.add(item.get());
    } while (accept(","));
    expect(")");
    return items;
  }

  /** Consumes the remaining tokens and gives their text as written. */
  public String rest() {
    int start = next().start();
    index = tokens.size();
    return sql.substring(start, tokens.get(index - 1).end());
  }

  /** A syntax error at the next token. A string is not quoted in it, as it may be a secret. */
  public SqlError expected(String what) {
    String found =
        atEnd() ? "end of input" : atString() ? "a string" : "'" + tokens.get(index).text() + "'";
    return SqlError.syntax("Syntax error at or near %s: expected %s.".formatted(found, what));
  }
}
