package io.github.cameldelta.local.server.s3;

import com.google.common.hash.Funnels;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Base64;

/** The checksums that a client may send, each with its header. */
@SuppressWarnings("deprecation") // MD5 and SHA-1 are S3's choice, and guard against accidents only.
enum Digests {
  MD5("content-md5", Hashing.md5()),
  CRC32("x-amz-checksum-crc32", Hashing.crc32()),
  CRC32C("x-amz-checksum-crc32c", Hashing.crc32c()),
  SHA1("x-amz-checksum-sha1", Hashing.sha1()),
  SHA256("x-amz-checksum-sha256", Hashing.sha256());

  final String header;
  private final HashFunction function;

  Digests(String header, HashFunction function) {
    this.header = header;
    this.function = function;
  }

  static String etag(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return etag(channel);
    }
  }

  static String etag(FileChannel file) throws IOException {
    return '"' + MD5.hash(file).toString() + '"';
  }

  String base64(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      HashCode hash = hash(channel);
      // Guava gives a CRC's bytes lowest first, and S3 highest first.
      byte[] bytes =
          hash.bits() == Integer.SIZE
              ? ByteBuffer.allocate(Integer.BYTES).putInt(hash.asInt()).array()
              : hash.asBytes();
      return Base64.getEncoder().encodeToString(bytes);
    }
  }

  private HashCode hash(FileChannel file) throws IOException {
    Hasher hasher = function.newHasher();
    Channels.newInputStream(file).transferTo(Funnels.asOutputStream(hasher));
    return hasher.hash();
  }
}
