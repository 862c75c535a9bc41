package io.github.cameldelta.local.server.copy;

import io.github.cameldelta.local.server.copy.CopyStatement.Source;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.sql.Token;
import io.github.cameldelta.local.server.sql.TokenCursor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;

/** The documented grammar of COPY INTO, with its clauses in their documented order. */
final class CopyParser {
  private final TokenCursor tokens;

  private CopyParser(TokenCursor tokens) {
    this.tokens = tokens;
  }

  /** Reads all that follows the words COPY INTO. */
  static CopyStatement parse(TokenCursor tokens) {
    return new CopyParser(tokens).statement();
  }

  private CopyStatement statement() {
    List<String> target = tokens.qualifiedName();
    boolean byPosition = tokens.accept("BY", "POSITION");
    List<String> columns = !byPosition && tokens.at("(") ? tokens.list(tokens::name) : List.of();
    tokens.expect("FROM");
    Optional<String> selectList = tokens.accept("(") ? Optional.of(selectList()) : Optional.empty();
    Source source = source();
    if (selectList.isPresent()) {
      tokens.expect(")");
    }
    FileFormat format = format();
    OptionalInt validateRows = validateRows();
    List<String> files = tokens.accept("FILES", "=") ? tokens.list(tokens::string) : List.of();
    Optional<String> pattern =
        files.isEmpty() && tokens.accept("PATTERN", "=")
            ? Optional.of(tokens.string())
            : Optional.empty();
    Map<String, String> formatOptions = options("FORMAT_OPTIONS");
    Map<String, String> copyOptions = options("COPY_OPTIONS");
    tokens.expectEnd();
    return new CopyStatement(
        target,
        byPosition,
        columns,
        selectList,
        source,
        format,
        validateRows,
        files,
        pattern,
        formatOptions,
        copyOptions);
  }

  /** Reads up to and including the subquery's own FROM. */
  private String selectList() {
    tokens.expect("SELECT");
    if (tokens.at("FROM")) {
      throw tokens.expected("an expression");
    }
    var taken = new ArrayList<Token>();
    int depth = 0;
    do {
      if (tokens.atEnd() || (depth == 0 && tokens.at(")"))) {
        throw tokens.expected("FROM");
      }
      Token token = tokens.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      taken.add(token);
    } while (depth > 0 || continuesAtFrom(taken) || !tokens.accept("FROM"));
    return tokens.sql().substring(taken.get(0).start(), taken.get(taken.size() - 1).end());
  }

  /** In {@code a IS DISTINCT FROM 'b'} and in {@code a.from}, the word ends nothing. */
  private static boolean continuesAtFrom(List<Token> taken) {
    Token last = taken.get(taken.size() - 1);
    return last.is("DISTINCT") || last.is(".");
  }

  private Source source() {
    String path = tokens.string();
    Optional<String> credentialName = Optional.empty();
    Set<String> inlineKeys = Set.of();
    boolean encrypted = false;
    if (tokens.accept("WITH")) {
      tokens.expect("(");
      if (tokens.accept("CREDENTIAL")) {
        if (tokens.at("(")) {
          inlineKeys = secretKeys();
        } else {
          credentialName = Optional.of(tokens.name());
        }
      }
      encrypted = tokens.accept("ENCRYPTION") && !secretKeys().isEmpty();
      tokens.expect(")");
    }
    return new Source(path, credentialName, inlineKeys, encrypted);
  }

  private Set<String> secretKeys() {
    return pairs(() -> tokens.atString() ? tokens.string() : tokens.name()).keySet();
  }

  private FileFormat format() {
    tokens.expect("FILEFORMAT", "=");
    for (FileFormat format : FileFormat.values()) {
      if (tokens.accept(format.name())) {
        return format;
      }
    }
    throw tokens.expected("one of " + List.of(FileFormat.values()));
  }

  private OptionalInt validateRows() {
    if (!tokens.accept("VALIDATE")) {
      return OptionalInt.empty();
    }
    if (tokens.accept("ALL") || !tokens.atNumber()) {
      return OptionalInt.of(CopyStatement.ALL_ROWS);
    }
    int rows = Integer.parseInt(tokens.next().text());
    tokens.expect("ROWS");
    return OptionalInt.of(rows);
  }

  private Map<String, String> options(String clause) {
    return tokens.accept(clause) ? pairs(tokens::string) : Map.of();
  }

  private Map<String, String> pairs(Supplier<String> key) {
    var pairs = new LinkedHashMap<String, String>();
    for (Map.Entry<String, String> pair : tokens.list(() -> pair(key.get()))) {
      if (pairs.put(pair.getKey(), pair.getValue()) != null) {
        throw new SqlError(
            "DUPLICATE_KEY", "23505", "The option '%s' is given twice.".formatted(pair.getKey()));
      }
    }
    return pairs;
  }

  private Map.Entry<String, String> pair(String key) {
    tokens.expect("=");
    return Map.entry(key.toLowerCase(Locale.ROOT), tokens.string());
  }
}
