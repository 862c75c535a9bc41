package io.github.cameldelta.examples.quickstart;

import static java.util.stream.Collectors.joining;

import com.databricks.client.jdbc.Driver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A table as read back over plain JDBC. */
record TableView(long count, List<String> columns, List<List<String>> firstRows, String location) {
  private static final int ROWS_SHOWN = 10;
  private static final Pattern NAME_PART = Pattern.compile("`(?:[^`]|``)+`|[^.`]+");

  static TableView read(Workspace workspace, String table) throws SQLException {
    String name = quote(table);
    try (Connection connection = connect(workspace);
        Statement statement = connection.createStatement()) {
      long count = Long.parseLong(cell(statement, "SELECT count(*) AS n FROM " + name, "n"));
      String location = cell(statement, "DESCRIBE DETAIL " + name, "location");
      try (ResultSet rows =
          statement.executeQuery("SELECT * FROM " + name + " LIMIT " + ROWS_SHOWN)) {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          columns.add(rows.getMetaData().getColumnLabel(i));
        }
        return new TableView(count, columns, text(rows, columns.size()), location);
      }
    }
  }

  private static Connection connect(Workspace workspace) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("AuthMech", "3");
    properties.setProperty("PWD", workspace.token());
    // Arrow needs the JVM flag --add-opens, and gains nothing on ten rows.
    properties.setProperty("EnableArrow", "0");
    properties.setProperty("EnableTelemetry", "0");
    String url = workspace.jdbcUrl().replaceFirst("^jdbc:spark:", "jdbc:databricks:");
    return new Driver().connect(url, properties);
  }

  private static String cell(Statement statement, String query, String column) throws SQLException {
    try (ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getString(column);
    }
  }

  private static List<List<String>> text(ResultSet rows, int width) throws SQLException {
    List<List<String>> text = new ArrayList<>();
    while (rows.next()) {
      List<String> row = new ArrayList<>();
      for (int i = 1; i <= width; i++) {
        row.add(Objects.requireNonNullElse(rows.getString(i), "NULL"));
      }
      text.add(row);
    }
    return text;
  }

  private static String quote(String table) {
    return NAME_PART
        .matcher(table)
        .results()
        .map(MatchResult::group)
        .map(part -> part.startsWith("`") ? part : "`" + part + "`")
        .collect(joining("."));
  }
}
