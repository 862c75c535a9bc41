package io.github.cameldelta.file;

import io.github.cameldelta.change.RowSource;
import io.github.cameldelta.table.StagedColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Writes rows as Parquet, with the parts of parquet-java that work without Hadoop. */
final class ParquetFile implements RowFile {
  // A row group is held in memory until it is complete.
  private static final long ROW_GROUP_BYTES = 8L << 20;
  private static final long ALL_PAGES_BYTES = 2L << 20;
  private static final int PAGE_ROWS = 20_000;

  private final List<StagedColumn> columns;
  private final List<ParquetColumn> encodings;
  private final MessageType schema;
  private final List<ColumnDescriptor> descriptors;

  private final ParquetProperties properties = ParquetProperties.builder().build();

  ParquetFile(List<StagedColumn> columns) {
    this.columns = columns;
    this.encodings = columns.stream().map(ParquetColumn::of).toList();
    List<Type> fields = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      fields.add(encodings.get(i).field(columns.get(i).fileName()));
    }
    this.schema = new MessageType("rows", fields);
    this.descriptors = schema.getColumns();
  }

  @Override
  public void write(Path path, RowSource rows, long count) throws IOException {
    try (ZstdCompressor zstd = new ZstdCompressor();
        ParquetFileWriter file =
            new ParquetFileWriter(
                new LocalOutputFile(path),
                schema,
                ParquetFileWriter.Mode.OVERWRITE,
                ROW_GROUP_BYTES,
                0,
                null,
                properties)) {
      ParquetPages pages = new ParquetPages(columns, encodings);
      file.start();
      for (long left = count; left > 0; ) {
        left -= writeRowGroup(file, zstd, pages, rows, left);
      }
      file.end(Cells.PROLEPTIC_GREGORIAN);
    }
  }

  private long writeRowGroup(
      ParquetFileWriter file, ZstdCompressor zstd, ParquetPages pages, RowSource rows, long limit)
      throws IOException {
    try (ColumnChunkPageWriteStore chunks =
        new ColumnChunkPageWriteStore(
            zstd, schema, properties.getAllocator(), properties.getColumnIndexTruncateLength())) {
      long written = 0;
      for (long bytes = 0; written < limit && bytes < ROW_GROUP_BYTES; ) {
        do {
          pages.add(rows);
        } while (++written < limit
            && pages.rowCount() < PAGE_ROWS
            && pages.byteCount() < ALL_PAGES_BYTES);
        bytes += pages.byteCount();
        pages.moveTo(chunks, descriptors);
      }
      file.startBlock(written);
      chunks.flushToFileWriter(file);
      file.endBlock();
      return written;
    }
  }
}
