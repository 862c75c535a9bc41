package io.github.cameldelta.examples.quickstart;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Rows as aligned text. */
final class TextGrid {
  private static final int MAX_WIDTH = 24;

  private TextGrid() {}

  static String format(List<String> columns, List<List<String>> rows) {
    int[] widths = columns.stream().mapToInt(name -> shorten(name).length()).toArray();
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], shorten(row.get(i)).length()));
    }
    StringBuilder grid = new StringBuilder(line(columns, widths));
    grid.append(line(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths));
    rows.forEach(row -> grid.append(line(row, widths)));
    return grid.toString();
  }

  private static String line(List<String> cells, int[] widths) {
    return IntStream.range(0, widths.length)
            .mapToObj(i -> pad(shorten(cells.get(i)), widths[i]))
            .collect(joining("  "))
            .stripTrailing()
        + "\n";
  }

  private static String pad(String cell, int width) {
    return cell + " ".repeat(width - cell.length());
  }

  private static String shorten(String cell) {
    String flat = cell.replaceAll("\\p{Cc}", " ");
    return flat.length() <= MAX_WIDTH ? flat : flat.substring(0, MAX_WIDTH - 3) + "...";
  }
}
