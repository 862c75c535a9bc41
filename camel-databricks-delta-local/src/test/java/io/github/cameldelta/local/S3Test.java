package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.S3;
import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.NoSuchUploadException;
import software.amazon.awssdk.services.s3.model.S3Object;

class S3Test {
  private final String bucket = unique("b-");

  @BeforeEach
  void createBucket() {
    S3.createBucket(create -> create.bucket(bucket));
  }

  @ParameterizedTest
  @EnumSource(names = {"CRC32", "CRC32_C", "SHA256"})
  void anObjectIsPutReadAndDeleted(ChecksumAlgorithm checksum) {
    String key = "a b/c+d%20é.bin";
    byte[] content = randomBytes(300_000);
    S3.putObject(
        put -> put.bucket(bucket).key(key).checksumAlgorithm(checksum),
        RequestBody.fromBytes(content));

    assertThat(read(key)).isEqualTo(content);
    assertThat(S3.headObject(head -> head.bucket(bucket).key(key)).contentLength())
        .isEqualTo(300_000);
    assertThat(
            S3.getObjectAsBytes(get -> get.bucket(bucket).key(key).range("bytes=5-9"))
                .asByteArray())
        .isEqualTo(Arrays.copyOfRange(content, 5, 10));
    assertThat(files()).containsExactly(key);

    S3.deleteObject(delete -> delete.bucket(bucket).key(key));
    S3.deleteObject(delete -> delete.bucket(bucket).key(key));
    assertThatThrownBy(() -> read(key))
        .isInstanceOf(NoSuchKeyException.class)
        .hasMessageContaining(key);
  }

  @Test
  void aMissingBucketIsReportedAsOnS3() {
    assertThat(S3.headBucket(head -> head.bucket("staging")).sdkHttpResponse().statusCode())
        .isEqualTo(200);
    assertThatThrownBy(() -> S3.headBucket(head -> head.bucket("nowhere")))
        .isInstanceOf(NoSuchBucketException.class)
        .hasMessageContaining("404");
    assertThatThrownBy(
            () -> S3.putObject(put -> put.bucket("nowhere").key("k"), RequestBody.empty()))
        .isInstanceOf(NoSuchBucketException.class)
        .hasMessageContaining("nowhere");
  }

  @Test
  void aMultipartObjectAppearsOnlyWhenComplete() {
    byte[] first = randomBytes(5 << 20);
    String id = startUpload();
    List<CompletedPart> parts = List.of(part(id, 1, first), part(id, 2, new byte[] {7}));
    assertThat(files()).isEmpty();

    complete(id, parts);

    assertThat(read("big"))
        .isEqualTo(ByteBuffer.allocate(first.length + 1).put(first).put((byte) 7).array());
  }

  @Test
  void smallPartsAreRefusedAndAnAbortLeavesNothing() {
    String id = startUpload();
    List<CompletedPart> parts = List.of(part(id, 1, new byte[1]), part(id, 2, new byte[1]));
    assertThatThrownBy(() -> complete(id, parts)).hasMessageContaining("at least 5 MiB");

    S3.abortMultipartUpload(abort -> abort.bucket(bucket).key("big").uploadId(id));

    assertThatThrownBy(() -> complete(id, parts))
        .isInstanceOf(NoSuchUploadException.class)
        .hasMessageContaining("aborted");
    assertThat(files()).isEmpty();
  }

  @Test
  void aBadUploadStoresNothing() {
    assertThatThrownBy(
            () ->
                S3.putObject(
                    put -> put.bucket(bucket).key("k").checksumCRC32("AAAAAA=="),
                    RequestBody.fromString("x")))
        .hasMessageContaining("does not match");
    assertThatThrownBy(
            () ->
                S3.putObject(
                    put -> put.bucket(bucket).key("a/../../k"), RequestBody.fromString("x")))
        .hasMessageContaining("leave out '..'");
    assertThatThrownBy(() -> S3.getObjectTagging(get -> get.bucket(bucket).key("k")))
        .hasMessageContaining("does not implement");
    assertThat(files()).isEmpty();
  }

  @Test
  void aListingHasPagesAndPrefixes() {
    for (String key : List.of("d/1", "d/2", "d/e/3", "d/e/4", "other")) {
      S3.putObject(put -> put.bucket(bucket).key(key), RequestBody.empty());
    }
    var pages =
        S3.listObjectsV2Paginator(
            list -> list.bucket(bucket).prefix("d/").delimiter("/").maxKeys(1));

    assertThat(pages.contents()).extracting(S3Object::key).containsExactly("d/1", "d/2");
    assertThat(pages.commonPrefixes()).extracting(CommonPrefix::prefix).containsExactly("d/e/");
  }

  private String startUpload() {
    return S3.createMultipartUpload(create -> create.bucket(bucket).key("big")).uploadId();
  }

  private CompletedPart part(String id, int number, byte[] content) {
    String etag =
        S3.uploadPart(
                part -> part.bucket(bucket).key("big").uploadId(id).partNumber(number),
                RequestBody.fromBytes(content))
            .eTag();
    return CompletedPart.builder().partNumber(number).eTag(etag).build();
  }

  private void complete(String id, List<CompletedPart> parts) {
    S3.completeMultipartUpload(
        complete ->
            complete
                .bucket(bucket)
                .key("big")
                .uploadId(id)
                .multipartUpload(all -> all.parts(parts)));
  }

  private byte[] read(String key) {
    return S3.getObjectAsBytes(get -> get.bucket(bucket).key(key)).asByteArray();
  }

  private List<String> files() {
    return WAREHOUSE.files("s3://" + bucket);
  }

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    new Random(count).nextBytes(bytes);
    return bytes;
  }
}
