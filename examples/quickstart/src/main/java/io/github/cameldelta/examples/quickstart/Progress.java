package io.github.cameldelta.examples.quickstart;

import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;

/** One line for a slow step: its name, a dot each second, and the time it took. */
final class Progress {

  private Progress() {}

  static <T> T show(String name, Callable<T> step) throws Exception {
    System.out.print(name + " ");
    long start = System.nanoTime();
    Timer dots = new Timer("progress", true);
    dots.schedule(new Dot(), 0, 1000);
    String outcome = " failed";
    try {
      T result = step.call();
      outcome = String.format(Locale.ROOT, " %.1f s", (System.nanoTime() - start) / 1e9);
      return result;
    } finally {
      dots.cancel();
      System.out.println(outcome);
    }
  }

  private static final class Dot extends TimerTask {
    @Override
    public void run() {
      System.out.print('.');
      System.out.flush();
    }
  }
}
