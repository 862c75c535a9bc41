package io.github.cameldelta.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The value of a secret option, which {@code toString} keeps out of logs. */
public record Secret(String option, String value) {
  private static final String FILE = "file:";

  /** The secret itself. One given as {@code file:path} is read anew, so that it can rotate. */
  public String reveal() {
    if (!value.startsWith(FILE)) {
      return value;
    }
    try {
      return Files.readString(Path.of(value.substring(FILE.length()))).strip();
    } catch (IOException e) {
      throw new WarehouseException(
          WarehouseException.Kind.FATAL,
          "",
          "the file that %s names cannot be read (%s)".formatted(option, e));
    }
  }

  @Override
  public String toString() {
    return option + "=xxxxxx";
  }
}
