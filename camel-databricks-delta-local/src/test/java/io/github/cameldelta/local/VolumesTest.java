package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.VOLUME;
import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.assertFails;
import static io.github.cameldelta.local.Fixtures.connect;
import static io.github.cameldelta.local.Fixtures.firstCell;
import static io.github.cameldelta.local.Fixtures.sql;
import static io.github.cameldelta.local.Fixtures.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.databricks.jdbc.api.IDatabricksVolumeClient;
import com.databricks.jdbc.api.impl.volume.DatabricksVolumeClientFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VolumesTest {
  private final String name = unique("v");
  @TempDir Path local;

  @ParameterizedTest
  @EnumSource
  void aFileIsPutListedFetchedAndRemoved(Protocol protocol) throws Exception {
    Path source = Files.writeString(local.resolve("source"), "abc");
    String directory = VOLUME + "/" + name;
    String file = "'" + directory + "/a b é.txt'";
    try (Connection connection =
        connect(protocol, "VolumeOperationAllowedLocalPaths", local.toString())) {
      assertThat(firstCell(connection, "PUT '" + source + "' INTO " + file)).isEqualTo("SUCCEEDED");
      assertThat(firstCell(connection, "LIST '" + directory + "'"))
          .isEqualTo(directory + "/a b é.txt");
      firstCell(connection, "GET " + file + " TO '" + local.resolve("copy") + "'");
      assertThat(local.resolve("copy")).hasContent("abc");
      assertThat(WAREHOUSE.files(directory)).containsExactly("a b é.txt");

      firstCell(connection, "REMOVE " + file);
      assertThat(WAREHOUSE.files(directory)).isEmpty();
      assertThatThrownBy(() -> firstCell(connection, "REMOVE " + file))
          .hasMessageContaining("Failed to delete");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStreamReplacesAFileOnlyWithOverwrite(Protocol protocol) throws SQLException {
    sql("CREATE VOLUME %s", name);
    try (Connection connection = connect(protocol, "enableVolumeOperations", "1")) {
      IDatabricksVolumeClient client = DatabricksVolumeClientFactory.getVolumeClient(connection);
      client.putObject("main", "default", name, "f", stream("1"), 1, false);
      assertThatThrownBy(
              () -> client.putObject("main", "default", name, "f", stream("2"), 1, false))
          .hasMessageContaining("already exists");
      client.putObject("MAIN", "default", name, "f", stream("3"), 1, true);
    }
    assertThat(sql("SELECT * FROM text.`dbfs:/Volumes/main/default/%s/f`", name))
        .containsExactly("3");
    sql("DROP VOLUME %s", name);
    assertThat(sql("SHOW VOLUMES")).contains("default|staging").doesNotContain("default|" + name);
  }

  @Test
  void noPathLeadsOutOfTheDataDirectory() throws IOException {
    Path outside = Files.writeString(local.resolve("outside"), "abc");

    // A bare path is in DBFS.
    assertFails("SELECT * FROM text.`" + outside + "`", "PATH_NOT_FOUND", "42K03");
    assertFails("SELECT * FROM text.`file:" + outside + "`", "INSUFFICIENT_PERMISSIONS", "42501");
    assertFails(
        "CREATE TABLE t (a INT) LOCATION 'file:" + local + "'",
        "INSUFFICIENT_PERMISSIONS",
        "42501");
    assertFails(
        "INSERT OVERWRITE DIRECTORY 'file:" + local + "' USING csv SELECT 1",
        "INSUFFICIENT_PERMISSIONS",
        "42501");
    assertFails(
        "PUT '" + outside + "' INTO '" + VOLUME + "/../x'", "INVALID_PARAMETER_VALUE", "22023");
    assertFails(
        "SELECT * FROM text.`" + WAREHOUSE.s3Endpoint() + "/x`",
        "INSUFFICIENT_PERMISSIONS",
        "42501");
    assertThat(outside).hasContent("abc");
  }

  private static InputStream stream(String content) {
    return new ByteArrayInputStream(content.getBytes(UTF_8));
  }
}
