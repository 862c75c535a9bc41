package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.S3;
import static io.github.cameldelta.local.Fixtures.VOLUME;
import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.connect;
import static io.github.cameldelta.local.Fixtures.firstCell;
import static io.github.cameldelta.local.Fixtures.sql;
import static io.github.cameldelta.local.Fixtures.unique;
import static io.github.cameldelta.local.Fixtures.upload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Exception;

class FileFaultsTest {
  private final Faults faults = WAREHOUSE.faults();
  private final String name = unique("f");
  private final String key = name + "/a";
  private final String remove = "REMOVE '%s/%s'".formatted(VOLUME, key);
  private String put;
  @TempDir Path local;

  @BeforeEach
  void writeFile() throws IOException {
    Path file = Files.writeString(local.resolve("a"), "abc");
    put = "PUT '%s' INTO '%s/%s'".formatted(file, VOLUME, key);
  }

  @AfterEach
  void clearFaults() {
    faults.clear();
  }

  @ParameterizedTest
  @EnumSource
  void aVolumeUploadOrDeletionFailsAndChangesNothing(Protocol protocol) throws SQLException {
    faults.onUpload("^" + VOLUME + "/" + name).answer(503);
    faults.onUpload(name).dropConnection();
    faults.onDelete(name).answer(500);
    faults.onDelete(name).dropConnection();
    try (Connection connection =
        connect(protocol, "VolumeOperationAllowedLocalPaths", local.toString())) {
      assertTransferFails(connection, put, "503");
      assertTransferFails(connection, put, "failed to respond");
      assertThat(volumeFiles()).isEmpty();
      firstCell(connection, put);

      assertTransferFails(connection, remove, "Failed to delete");
      assertTransferFails(connection, remove, "failed to respond");
      assertThat(volumeFiles()).containsExactly("a");
      firstCell(connection, remove);
      assertThat(volumeFiles()).isEmpty();
    }
  }

  @Test
  void theLaunchersTransfersAreSpared() {
    Fault upload = faults.onUpload(name).answer(500);
    Fault delete = faults.onDelete(name).answer(500);

    assertThat(sql(put)).containsExactly("SUCCEEDED");
    assertThat(sql(remove)).containsExactly("SUCCEEDED");
    assertThat(upload.hits() + delete.hits()).isZero();
  }

  @Test
  void anS3UploadIsRefusedInS3sTerms() {
    faults.onUpload("^" + key + "$").always().answer(403);
    String id = S3.createMultipartUpload(create -> create.bucket("staging").key(key)).uploadId();

    assertThatThrownBy(() -> upload(key, "abc"))
        .isInstanceOfSatisfying(
            S3Exception.class,
            e -> assertThat(e.awsErrorDetails().errorCode()).isEqualTo("AccessDenied"))
        .hasMessageContaining("403");
    assertThatThrownBy(
            () ->
                S3.uploadPart(
                    part -> part.bucket("staging").key(key).uploadId(id).partNumber(1),
                    RequestBody.fromString("abc")))
        .hasMessageContaining("403");
    upload(name + "/b", "abc");
    assertThat(bucketFiles()).containsExactly("b");
  }

  @Test
  void theS3ClientRetriesADroppedUpload() {
    Fault fault = faults.onUpload(name).times(2).dropConnection();

    upload(key, "abc");

    assertThat(fault.hits()).isEqualTo(2);
    assertThat(bucketFiles()).containsExactly("a");
  }

  @Test
  void aFailedS3DeletionKeepsTheObject() {
    faults.onDelete(name).answer(403);
    faults.onDelete(name).always().dropConnection();
    upload(key, "abc");

    assertThatThrownBy(this::deleteObject).hasMessageContaining("403");
    assertThatThrownBy(this::deleteObject)
        .isInstanceOf(SdkClientException.class)
        .hasMessageContaining("failed to respond");
    assertThat(bucketFiles()).containsExactly("a");
  }

  private static void assertTransferFails(Connection connection, String statement, String reason) {
    assertThatThrownBy(() -> firstCell(connection, statement))
        .hasMessageContaining(reason)
        .hasFieldOrPropertyWithValue("SQLState", "VOLUME_OPERATION_EXCEPTION");
  }

  private void deleteObject() {
    S3.deleteObject(delete -> delete.bucket("staging").key(key));
  }

  private List<String> volumeFiles() {
    return WAREHOUSE.files(VOLUME + "/" + name);
  }

  private List<String> bucketFiles() {
    return WAREHOUSE.files("s3://staging/" + name);
  }
}
