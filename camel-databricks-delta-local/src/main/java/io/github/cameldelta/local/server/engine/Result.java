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
  private final byte[] arrowSchema;
  private final boolean transfer;
  private final boolean truncated;
  private long position;

  /** Consecutive rows of one chunk, and whether more follow. */
  public record Page(int chunk, long offset, long rows, boolean hasMore) {}

  /** An empty {@code arrowSchema} says that the chunks are text. */
  Result(Output output, Chunks chunks, byte[] arrowSchema, boolean truncated) {
    this.schema = output.rows().schema();
    this.transfer = output.isTransfer();
    this.chunks = chunks;
    this.arrowSchema = arrowSchema;
    this.truncated = truncated;
  }

  public List<StructField> columns() {
    return List.of(schema.fields());
  }

  public Chunks chunks() {
    return chunks;
  }

  /** Whether each chunk is an Arrow record batch, and not text. */
  public boolean isArrow() {
    return arrowSchema.length > 0;
  }

  /** The message that an Arrow stream of this result starts with. */
  public byte[] arrowSchema() {
    return arrowSchema;
  }

  /** The rows of a chunk that is text. */
  public List<List<@Nullable String>> text(int chunk) {
    return TextEncoder.decode(chunks.bytes(chunk));
  }

  /** Whether the one row tells the driver to move a file. */
  public boolean isTransfer() {
    return transfer;
  }

  /** Whether the client's row limit left rows out. */
  public boolean isTruncated() {
    return truncated;
  }

  /**
   * Reads on from the given row, or else from where the last page ended. An Arrow batch is never
   * cut, so its page may start earlier and hold more than was asked for.
   */
  public synchronized Page nextPage(OptionalLong from, long maxRows) {
    long wanted = Math.min(Math.max(0, from.orElse(position)), chunks.rowCount());
    int chunk = chunks.indexOf(wanted);
    long offset = isArrow() && wanted < chunks.rowCount() ? chunks.offset(chunk) : wanted;
    long left = chunks.offset(chunk) + chunks.rowsIn(chunk) - offset;
    long rows = isArrow() ? left : Math.min(left, maxRows);
    position = offset + rows;
    return new Page(chunk, offset, rows, position < chunks.rowCount());
  }

  void discard() {
    chunks.discard();
  }
}
