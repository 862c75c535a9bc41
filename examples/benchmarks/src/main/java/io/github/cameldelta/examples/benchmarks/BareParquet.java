package io.github.cameldelta.examples.benchmarks;

import static io.github.cameldelta.examples.benchmarks.StandardRows.get;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Standard rows as a Parquet file, by a loop that knows their types and checks nothing. */
final class BareParquet {
  private static final int ROWS_IN_GROUP = 250_000;
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
      message rows {
        optional int64 id; optional int32 quantity; optional int32 region;
        optional binary name (STRING); optional binary city (STRING); optional binary uuid (STRING);
        optional int64 price (DECIMAL(12,2)); optional double score; optional boolean active;
        optional int64 at (TIMESTAMP(MICROS,true));
      }""");
  private static final ParquetProperties PLAIN =
      ParquetProperties.builder()
          .withDictionaryEncoding(false)
          .withStatisticsEnabled(false)
          .withSizeStatisticsEnabled(false)
          .withPageWriteChecksumEnabled(false)
          .build();

  private BareParquet() {}

  static void write(List<Map<String, Object>> rows, Path path) throws IOException {
    try (ParquetFileWriter file =
        new ParquetFileWriter(
            new LocalOutputFile(path),
            SCHEMA,
            ParquetFileWriter.Mode.OVERWRITE,
            128 << 20,
            0,
            null,
            PLAIN)) {
      file.start();
      for (int from = 0; from < rows.size(); from += ROWS_IN_GROUP) {
        writeGroup(rows.subList(from, Math.min(rows.size(), from + ROWS_IN_GROUP)), file);
      }
      file.end(Map.of());
    }
  }

  private static void writeGroup(List<Map<String, Object>> rows, ParquetFileWriter file)
      throws IOException {
    try (var pages =
            new ColumnChunkPageWriteStore(
                new FastestZstd(),
                SCHEMA,
                PLAIN.getAllocator(),
                PLAIN.getColumnIndexTruncateLength(),
                false);
        ColumnWriteStore store = PLAIN.newColumnWriteStore(SCHEMA, pages)) {
      ColumnWriter[] out =
          SCHEMA.getColumns().stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
      for (Map<String, Object> row : rows) {
        out[0].write(get(row, "id", Long.class), 0, 1);
        out[1].write(get(row, "quantity", Integer.class), 0, 1);
        out[2].write(get(row, "region", Integer.class), 0, 1);
        out[3].write(text(row, "name"), 0, 1);
        out[4].write(text(row, "city"), 0, 1);
        out[5].write(text(row, "uuid"), 0, 1);
        out[6].write(get(row, "price", BigDecimal.class).unscaledValue().longValue(), 0, 1);
        out[7].write(get(row, "score", Double.class), 0, 1);
        out[8].write(get(row, "active", Boolean.class), 0, 1);
        out[9].write(StandardRows.micros(row), 0, 1);
        store.endRecord();
      }
      file.startBlock(rows.size());
      store.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
    }
  }

  private static Binary text(Map<String, Object> row, String column) {
    return Binary.fromConstantByteArray(get(row, column, String.class).getBytes(UTF_8));
  }

  private static final class FastestZstd implements BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      return BytesInput.from(Zstd.compress(bytesOf(page), 1));
    }

    @SuppressWarnings("deprecation") // It copies once, which nothing else here does.
    private static byte[] bytesOf(BytesInput page) throws IOException {
      return page.toByteArray();
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.ZSTD;
    }

    @Override
    public void release() {}
  }
}
