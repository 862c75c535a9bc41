package io.github.cameldelta.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.LocalWarehouse;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A class of these tests, run in a process of its own so that it can be killed or confined. */
final class ChildJvm implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Process process;
  private final Queue<String> output = new ConcurrentLinkedQueue<>();
  private final Thread reader;

  /** What it logs goes to this JVM's standard error, and what it prints is kept. */
  ChildJvm(List<String> flags, Class<?> main, Object... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(flags);
    command.add(main.getName());
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    process = new ProcessBuilder(command).start();
    reader = follow(process.inputReader(UTF_8), output::add);
    follow(
        process.errorReader(UTF_8),
        line -> System.err.println(main.getSimpleName() + " " + process.pid() + ": " + line));
  }

  /** Flags for a process that lives briefly, and loads the warehouse through {@link Delta}. */
  static List<String> brief(LocalWarehouse warehouse, Path spool) {
    return Stream.concat(
            Stream.of("-XX:TieredStopAtLevel=1"), Delta.flags(warehouse, spool).stream())
        .toList();
  }

  private static Thread follow(BufferedReader lines, Consumer<String> sink) {
    Thread thread = new Thread(() -> lines.lines().forEach(sink));
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  long pid() {
    return process.pid();
  }

  /** The rest of each line so far that starts with this word. */
  List<String> printed(String word) {
    return output.stream()
        .filter(line -> line.startsWith(word + " "))
        .map(line -> line.substring(word.length() + 1))
        .toList();
  }

  void awaitPrinted(String word) {
    await(word)
        .atMost(PATIENCE)
        .failFast(() -> !reader.isAlive() && printed(word).isEmpty())
        .until(() -> !printed(word).isEmpty());
  }

  /** Returns whether it ended by itself within this time. */
  boolean endsWithin(Duration time) throws InterruptedException {
    return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  void awaitSuccess(Duration limit) throws InterruptedException {
    assertThat(endsWithin(limit)).as("it ends").isTrue();
    reader.join();
    assertThat(process.exitValue()).as("its exit code, after printing %.2000s", output).isZero();
  }

  /** As {@code kill -9}. Through the handle, which leaves what it printed to be read. */
  void kill() throws InterruptedException {
    process.toHandle().destroyForcibly();
    process.waitFor();
    reader.join();
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
  }
}
