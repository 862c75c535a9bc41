package io.github.cameldelta.table;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type of a table's column. */
public sealed interface ColumnType {

  /** The spelling used in DDL, which {@link #parse} reads back. */
  String sql();

  default boolean isText() {
    return this == Simple.STRING || this instanceof BoundedText || this instanceof CollatedText;
  }

  /** Reads a type as DDL, DESCRIBE or its JSON form spell it. */
  static ColumnType parse(String text) {
    String type = text.strip().toUpperCase(Locale.ROOT);
    Matcher decimal = Decimal.SPELLING.matcher(type);
    if (decimal.matches()) {
      return new Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    Matcher bounded = BoundedText.SPELLING.matcher(type);
    if (bounded.matches()) {
      return new BoundedText(bounded.group(1), Integer.parseInt(bounded.group(2)));
    }
    if (type.startsWith("STRING COLLATE ") && !type.endsWith(" UTF8_BINARY")) {
      return new CollatedText(type);
    }
    return switch (type.replace(" COLLATE UTF8_BINARY", "")) {
      case "BOOLEAN" -> Simple.BOOLEAN;
      case "TINYINT", "BYTE" -> Simple.TINYINT;
      case "SMALLINT", "SHORT" -> Simple.SMALLINT;
      case "INT", "INTEGER" -> Simple.INT;
      case "BIGINT", "LONG" -> Simple.BIGINT;
      case "FLOAT" -> Simple.FLOAT;
      case "DOUBLE" -> Simple.DOUBLE;
      case "STRING" -> Simple.STRING;
      case "BINARY" -> Simple.BINARY;
      case "DATE" -> Simple.DATE;
      case "TIMESTAMP", "TIMESTAMP_LTZ" -> Simple.TIMESTAMP;
      case "TIMESTAMP_NTZ" -> Simple.TIMESTAMP_NTZ;
      default -> new Unsupported(text.strip());
    };
  }

  /** A type without parameters. */
  enum Simple implements ColumnType {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ;

    @Override
    public String sql() {
      return name();
    }
  }

  /** An exact number with {@code scale} of its {@code precision} digits after the point. */
  record Decimal(int precision, int scale) implements ColumnType {
    static final int MAX_PRECISION = 38;
    private static final Pattern SPELLING = Pattern.compile("DECIMAL\\((\\d{1,2}), ?(\\d{1,2})\\)");

    public boolean isValid() {
      return precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision;
    }

    @Override
    public String sql() {
      return "DECIMAL(" + precision + "," + scale + ")";
    }
  }

  /** CHAR or VARCHAR. */
  record BoundedText(String keyword, int length) implements ColumnType {
    private static final Pattern SPELLING = Pattern.compile("(CHAR|VARCHAR)\\((\\d{1,10})\\).*");

    @Override
    public String sql() {
      return keyword + "(" + length + ")";
    }
  }

  /** A STRING that the warehouse does not compare byte by byte. */
  record CollatedText(String sql) implements ColumnType {}

  /** A type that takes no value from a record. Loads leave such a column to the warehouse. */
  record Unsupported(String sql) implements ColumnType {}
}
