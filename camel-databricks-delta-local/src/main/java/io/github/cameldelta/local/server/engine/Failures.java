package io.github.cameldelta.local.server.engine;

import static java.util.Objects.requireNonNullElse;

import io.github.cameldelta.local.server.sql.SqlError;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds, in whatever Spark or Delta threw, the error that Databricks would report. */
final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  /** Classes that only say where something else went wrong. */
  private static final Pattern WRAPPER =
      Pattern.compile("TASK_WRITE_FAILED|INTERNAL_ERROR.*|_LEGACY_ERROR.*");

  private Failures() {}

  static SqlError describe(Throwable failure) {
    List<Throwable> chain =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(50).toList();
    for (Throwable link : chain) {
      if (link instanceof SqlError own) {
        return own;
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    for (Throwable link : chain) {
      if (link instanceof SparkThrowable known && hasClass(known)) {
        String cause = link.equals(root) ? "" : "\nCaused by: " + text(root);
        String state = requireNonNullElse(known.getSqlState(), "42000");
        return new SqlError(known.getCondition(), state, text(link).strip() + cause);
      }
    }
    if (failure instanceof AnalysisException) {
      return new SqlError("INVALID_STATEMENT", "42000", text(failure));
    }
    LOG.error("A statement failed with no error class", failure);
    return new SqlError("INTERNAL_ERROR", "XX000", root.toString());
  }

  private static boolean hasClass(SparkThrowable error) {
    return error.getCondition() != null && !WRAPPER.matcher(error.getCondition()).matches();
  }

  /** Without the query plan, which Spark adds to an analysis error. */
  private static String text(Throwable error) {
    return error instanceof AnalysisException analysis && !(error instanceof ParseException)
        ? analysis.getSimpleMessage()
        : requireNonNullElse(error.getMessage(), error.toString());
  }
}
