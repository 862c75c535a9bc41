package io.github.cameldelta.local.server.command;

import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.Token;
import java.util.List;

/** The {@code WITH (CREDENTIAL name)} that may follow a path outside COPY INTO. */
final class PathCredentials {
  private PathCredentials() {}

  /** Blanks each such clause, which Spark does not know. Any name opens any local bucket. */
  static String strip(String sql, List<Token> tokens) {
    var stripped = new StringBuilder(sql);
    for (int i = 1; i + 4 < tokens.size(); i++) {
      if (tokens.get(i).is("WITH")
          && tokens.get(i + 1).is("(")
          && tokens.get(i + 2).is("CREDENTIAL")
          && isPath(tokens.get(i - 1))) {
        if (!tokens.get(i + 3).isName() || !tokens.get(i + 4).is(")")) {
          throw SqlError.syntax(
              "Syntax error after CREDENTIAL: expected a name. Only COPY INTO takes inline keys.");
        }
        int start = tokens.get(i).start();
        int end = tokens.get(i + 4).end();
        stripped.replace(start, end, " ".repeat(end - start));
      }
    }
    return stripped.toString();
  }

  private static boolean isPath(Token token) {
    return token.value().contains("/") && token.kind() != Token.Kind.SYMBOL;
  }
}
