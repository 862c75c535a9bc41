package io.github.cameldelta.local.server.sql;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the secrets in a statement's text. */
public final class Redaction {
  private static final Pattern SECRET_CLAUSE =
      Pattern.compile("CREDENTIALS?|ENCRYPTION", Pattern.CASE_INSENSITIVE);
  private static final String HIDDEN = "'***'";

  private Redaction() {}

  /** Replaces each value within {@code CREDENTIAL (...)} and {@code ENCRYPTION (...)}. */
  public static String redact(String sql) {
    Matcher clause = SECRET_CLAUSE.matcher(sql);
    if (!clause.find()) {
      return sql;
    }
    try {
      return redact(sql, Tokenizer.tokenize(sql));
    } catch (SqlError unclosedQuote) {
      // With a quote missing, there is no telling where a secret ends.
      return sql.substring(0, clause.end()) + " " + HIDDEN;
    }
  }

  private static String redact(String sql, List<Token> tokens) {
    var redacted = new StringBuilder();
    int copied = 0;
    boolean inClause = false;
    for (int i = 1; i < tokens.size(); i++) {
      Token previous = tokens.get(i - 1);
      Token token = tokens.get(i);
      if (token.is("(") && SECRET_CLAUSE.matcher(previous.text()).matches()) {
        inClause = true;
      } else if (token.is(")")) {
        inClause = false;
      } else if (inClause && isValue(tokens, i)) {
        redacted.append(sql, copied, token.start()).append(HIDDEN);
        copied = token.end();
      }
    }
    return redacted.append(sql, copied, sql.length()).toString();
  }

  private static boolean isValue(List<Token> tokens, int index) {
    boolean isKey = index + 1 < tokens.size() && tokens.get(index + 1).is("=");
    return !isKey && tokens.get(index).kind() != Token.Kind.SYMBOL;
  }
}
