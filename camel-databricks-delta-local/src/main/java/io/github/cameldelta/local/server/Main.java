package io.github.cameldelta.local.server;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** The runnable jar's entry point. Standard output gets one line, the JDBC URL, and no other. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    PrintStream stdout = System.out;
    System.setOut(System.err);
    try {
      Options options = Options.parse(List.of(arguments));
      if (options.exitWithStdin()) {
        exitWhenStdinCloses();
      }
      stdout.println(Warehouse.start(options));
    } catch (StartupException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    } catch (Throwable e) {
      // Spark's threads would keep a half-started process alive.
      System.err.println("Cannot start the warehouse: " + Throwables.getStackTraceAsString(e));
      System.exit(1);
    }
  }

  private static void exitWhenStdinCloses() {
    var watcher =
        new Thread(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
              } catch (IOException e) {
                System.err.println("Stopping, as standard input is broken: " + e);
              }
              System.exit(0);
            },
            "stdin-watcher");
    watcher.setDaemon(true);
    watcher.start();
  }
}
