package io.github.cameldelta.warehouse;

import io.github.cameldelta.sql.FileAccess;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What can be read from a driver's exception. Its text may hold the statement, row values and
 * secrets, so only {@link #summary} may leave this package.
 *
 * @param errorClasses the warehouse's names for the error and its causes, outermost first
 */
record ErrorText(String raw, List<String> errorClasses, String sqlState) {
  private static final int MAX_SUMMARY_LENGTH = 400;
  private static final Pattern ERROR_CLASS =
      Pattern.compile("\\[([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)(?:\\.[A-Z0-9_.]+)?\\]");
  private static final Pattern SQLSTATE = Pattern.compile("SQLSTATE: ([0-9A-Z]{5})");
  private static final Pattern STATEMENT_ID =
      Pattern.compile("(?:execution failed|[Ss]tatement ?[Ii]d[:=]?) ?\\[?([0-9a-f-]{8,})");
  private static final Pattern BARE_NUMBER = Pattern.compile("(?<=[\\s(,=<>])-?\\d[\\w.:-]*");
  private static final Pattern CONSTRAINED =
      Pattern.compile("(CHECK constraint \\w+|NOT NULL constraint violated for column: [^.\\n]+)");

  /** Leaves out {@code sql}, where a column's name could pass for an error class. */
  static ErrorText of(Exception failure, String sql, List<String> secrets) {
    StringBuilder all = new StringBuilder();
    int depth = 0;
    for (Throwable t = failure; t != null && depth++ < 10; t = t.getCause()) {
      all.append(t.getClass().getSimpleName()).append(": ").append(t.getMessage()).append('\n');
    }
    String raw =
        Stream.concat(secrets.stream(), FileAccess.secretsIn(sql).stream())
            .reduce(without(all.toString(), sql), ErrorText::without);
    List<String> classes = new ArrayList<>();
    for (Matcher found = ERROR_CLASS.matcher(raw); found.find(); ) {
      classes.add(found.group(1));
    }
    Matcher inText = SQLSTATE.matcher(raw);
    String state = failure instanceof SQLException e ? e.getSQLState() : null;
    return new ErrorText(
        raw, classes, inText.find() ? inText.group(1) : state == null ? "" : state);
  }

  private static String without(String text, String part) {
    // A very short secret would match all over the text, and garble what is looked for in it.
    return part.length() < 8 ? text : text.replace(part, "...");
  }

  String errorClass() {
    return errorClasses.isEmpty() ? "" : errorClasses.get(0);
  }

  boolean mentions(Pattern pattern) {
    return pattern.matcher(raw).find();
  }

  /** The error's names, and the first line of its message without any literal. */
  String summary() {
    Matcher start = ERROR_CLASS.matcher(raw);
    // The SQL engine prints numbers bare, and after a name such as id#12 whole query plans.
    String message =
        start.find()
            ? BARE_NUMBER.matcher(raw.substring(start.start())).replaceAll("...")
            : lastCause();
    String line = message.split("\\R|SQLSTATE|== SQL|#\\d", 2)[0];
    // Partitions are named by their values, in messages and in paths.
    line = line.replaceAll("(?<=\\w=)[^,\\]/]+", "...");
    // From the first quote to the last, since a value may itself hold quotes.
    line = line.replaceFirst("['\"].*['\"]|['\"].*", "'...'").strip().replaceFirst("\\.$", "");
    return line.substring(0, Math.min(line.length(), MAX_SUMMARY_LENGTH)) + references();
  }

  /** For errors about data, whose messages hold values with no quotes around them. */
  String summaryWithoutMessage(String errorClass) {
    Matcher constraint = CONSTRAINED.matcher(raw);
    return "["
        + errorClass
        + "]"
        + (constraint.find() ? " " + constraint.group() : "")
        + references();
  }

  private String lastCause() {
    List<String> causes = raw.lines().filter(line -> line.matches("\\w+: .*")).toList();
    return causes.isEmpty() ? raw : causes.get(causes.size() - 1);
  }

  private String references() {
    List<String> references = new ArrayList<>();
    if (sqlState.matches("[0-9A-Z]{5}")) {
      references.add("SQLSTATE " + sqlState);
    }
    Matcher id = STATEMENT_ID.matcher(raw);
    if (id.find()) {
      references.add("statement " + id.group(1));
    }
    return references.isEmpty() ? "" : " (" + String.join(", ", references) + ")";
  }
}
