package io.github.cameldelta.local.server;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The command line.
 *
 * @param exitWithStdin whether to stop when standard input closes, as it does when a parent dies
 */
record Options(int port, Path data, String token, boolean exitWithStdin) {
  private static final String USAGE =
      "Usage: java -jar local-warehouse.jar --port N --data DIR [--token T] [--exit-with-stdin]";
  private static final Set<String> VALUED = Set.of("--port", "--data", "--token");
  private static final String EXIT_WITH_STDIN = "--exit-with-stdin";
  private static final int MAX_PORT = 65_535;

  static Options parse(List<String> arguments) throws StartupException {
    var values = new HashMap<String, String>();
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String flag = rest.next();
      if (!VALUED.contains(flag) && !flag.equals(EXIT_WITH_STDIN)) {
        throw misuse("Unknown argument " + flag);
      }
      String value = !VALUED.contains(flag) ? "true" : rest.hasNext() ? rest.next() : "";
      if (value.isBlank() || value.startsWith("--")) {
        throw misuse(flag + " needs a value");
      }
      if (values.put(flag, value) != null) {
        throw misuse(flag + " is given twice");
      }
    }
    return new Options(
        port(required(values, "--port")),
        directory(required(values, "--data")),
        values.getOrDefault("--token", "local"),
        values.containsKey(EXIT_WITH_STDIN));
  }

  private static String required(Map<String, String> values, String flag) throws StartupException {
    String value = values.get(flag);
    if (value == null) {
      throw misuse(flag + " is missing");
    }
    return value;
  }

  private static int port(String text) throws StartupException {
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > MAX_PORT) {
      throw misuse("--port must be from 0 to %s, not %s".formatted(MAX_PORT, text));
    }
    return Integer.parseInt(text);
  }

  private static Path directory(String text) throws StartupException {
    try {
      return Path.of(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw misuse("--data is not a usable path: " + e.getReason());
    }
  }

  private static StartupException misuse(String problem) {
    return new StartupException(problem + ". " + USAGE);
  }
}
