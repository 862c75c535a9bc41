package io.github.cameldelta.file;

import io.github.cameldelta.table.Scalars;
import io.github.cameldelta.table.StagedColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Writes rows as Parquet, with the parts of parquet-java that work without Hadoop. */
final class ParquetFile implements RowFile {
  // A row group is held in memory until it is complete.
  private static final long ROW_GROUP_BYTES = 8L << 20;

  private final List<StagedColumn> columns;
  private final List<ParquetColumn> encodings;
  private final MessageType schema;

  // Dictionaries and statistics halve the speed, and do nothing for a file that is read once.
  private final ParquetProperties properties =
      ParquetProperties.builder()
          .withDictionaryEncoding(false)
          .withStatisticsEnabled(false)
          .withSizeStatisticsEnabled(false)
          .withMinRowCountForPageSizeCheck(1)
          .build();

  ParquetFile(List<StagedColumn> columns) {
    this.columns = columns;
    this.encodings = columns.stream().map(ParquetColumn::of).toList();
    List<Type> fields = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      fields.add(encodings.get(i).field(columns.get(i).fileName()));
    }
    this.schema = new MessageType("rows", fields);
  }

  @Override
  public void write(Path path, Supplier<@Nullable Object[]> rows, long count) throws IOException {
    try (ParquetFileWriter file =
        new ParquetFileWriter(
            new LocalOutputFile(path),
            schema,
            ParquetFileWriter.Mode.OVERWRITE,
            ROW_GROUP_BYTES,
            0,
            null,
            properties)) {
      file.start();
      for (long left = count; left > 0; ) {
        left -= writeRowGroup(file, rows, left);
      }
      file.end(Cells.PROLEPTIC_GREGORIAN);
    }
  }

  private long writeRowGroup(ParquetFileWriter file, Supplier<@Nullable Object[]> rows, long limit)
      throws IOException {
    try (ColumnChunkPageWriteStore pages =
            new ColumnChunkPageWriteStore(
                new ZstdCompressor(),
                schema,
                properties.getAllocator(),
                properties.getColumnIndexTruncateLength());
        ColumnWriteStore store = properties.newColumnWriteStore(schema, pages)) {
      List<ColumnWriter> writers =
          schema.getColumns().stream().map(store::getColumnWriter).toList();
      long written = 0;
      long bytes = 0;
      while (written < limit && bytes < ROW_GROUP_BYTES) {
        bytes += writeRow(rows.get(), writers);
        store.endRecord();
        written++;
      }
      file.startBlock(written);
      store.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
      return written;
    }
  }

  /** Returns about how many bytes the row takes. */
  private long writeRow(@Nullable Object[] row, List<ColumnWriter> writers) {
    long bytes = 0;
    for (int i = 0; i < writers.size(); i++) {
      Object value = Cells.valueOf(columns.get(i), row);
      encodings.get(i).write(writers.get(i), value);
      bytes += Scalars.sizeOf(value);
    }
    return bytes;
  }
}
