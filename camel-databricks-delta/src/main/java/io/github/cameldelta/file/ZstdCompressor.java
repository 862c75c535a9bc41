package io.github.cameldelta.file;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses pages. Parquet's own codecs are loaded through Hadoop, which users need not have. */
final class ZstdCompressor implements BytesInputCompressor {
  // A staged file is read once, so speed matters more than size.
  private static final int LEVEL = 1;

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    Buffer plain = new Buffer(Math.toIntExact(page.size()));
    page.writeAllTo(plain);
    return BytesInput.from(Zstd.compress(plain.full(), LEVEL));
  }

  /** Spares a copy of what fills it exactly. */
  private static final class Buffer extends ByteArrayOutputStream {
    Buffer(int size) {
      super(size);
    }

    byte[] full() {
      return count == buf.length ? buf : toByteArray();
    }
  }

  @Override
  public CompressionCodecName getCodecName() {
    return CompressionCodecName.ZSTD;
  }

  @Override
  public void release() {}
}
