package io.github.cameldelta.local.server.engine;

import io.github.cameldelta.local.server.command.Output;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The complete result of a statement. */
public final class Result {
  private final StructType schema;
  private final Chunks chunks;
  private final boolean transfer;
  private final boolean truncated;
  private long position;

  /** Consecutive rows, and whether more follow. */
  public record Page(long offset, List<List<@Nullable String>> rows, boolean hasMore) {}

  Result(Output output, Chunks chunks, boolean truncated) {
    this.schema = output.rows().schema();
    this.transfer = output.isTransfer();
    this.chunks = chunks;
    this.truncated = truncated;
  }

  public List<StructField> columns() {
    return List.of(schema.fields());
  }

  public Chunks chunks() {
    return chunks;
  }

  /** Whether the one row tells the driver to move a file. */
  public boolean isTransfer() {
    return transfer;
  }

  /** Whether the client's row limit left rows out. */
  public boolean isTruncated() {
    return truncated;
  }

  /** Reads on from the given row, or else from where the last page ended. */
  public synchronized Page nextPage(OptionalLong from, long maxRows) {
    long offset = Math.max(0, from.orElse(position));
    List<List<@Nullable String>> rows = chunks.slice(offset, maxRows);
    position = offset + rows.size();
    return new Page(offset, rows, position < chunks.rowCount());
  }

  void discard() {
    chunks.discard();
  }
}
