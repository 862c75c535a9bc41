package io.github.cameldelta.file;

import io.github.cameldelta.change.CellSink;
import io.github.cameldelta.change.RowSource;
import io.github.cameldelta.table.Absent;
import io.github.cameldelta.table.StagedColumn;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageWriteStore;
import org.jspecify.annotations.Nullable;

/** The page that is being filled for each of a file's columns. */
final class ParquetPages implements CellSink {
  private final List<ParquetColumn> encodings;
  private final ParquetPage[] pages;

  /** For each place in a row, its column in the file, or -1. */
  private final int[] columnAt;

  private int rows;

  ParquetPages(List<StagedColumn> columns, List<ParquetColumn> encodings) {
    this.encodings = encodings;
    this.pages =
        encodings.stream()
            .map(encoding -> new ParquetPage(encoding.physical()))
            .toArray(ParquetPage[]::new);
    this.columnAt = new int[columns.stream().mapToInt(StagedColumn::position).max().orElse(-1) + 1];
    Arrays.fill(columnAt, -1);
    for (int column = 0; column < columns.size(); column++) {
      columnAt[columns.get(column).position()] = column;
    }
  }

  private int columnAt(int position) {
    return position < columnAt.length ? columnAt[position] : -1;
  }

  @Override
  public void number(int position, long value) {
    int column = columnAt(position);
    if (column >= 0) {
      pages[column].at(rows).putNumber(value);
    }
  }

  @Override
  public void text(int position, byte[] bytes, int offset, int length) {
    int column = columnAt(position);
    if (column >= 0) {
      pages[column].at(rows).putWithLength(bytes, offset, length);
    }
  }

  @Override
  public void any(int position, @Nullable Object cell) {
    int column = columnAt(position);
    if (column >= 0 && cell != null && !(cell instanceof Absent)) {
      encodings.get(column).writer().accept(pages[column].at(rows), cell);
    }
  }

  /** A column that the row has no value for is null. */
  void add(RowSource source) {
    source.nextInto(this);
    rows++;
  }

  int rowCount() {
    return rows;
  }

  long byteCount() {
    long bytes = 0;
    for (ParquetPage page : pages) {
      bytes += page.byteCount();
    }
    return bytes;
  }

  /** Writes a page of each column, and starts afresh. */
  void moveTo(PageWriteStore chunks, List<ColumnDescriptor> columns) throws IOException {
    for (int i = 0; i < pages.length; i++) {
      pages[i].moveTo(
          chunks.getPageWriter(columns.get(i)), columns.get(i).getPrimitiveType(), rows);
    }
    rows = 0;
  }
}
