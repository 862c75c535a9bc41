package io.github.cameldelta.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.local.LocalWarehouse;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every store must do. Each runs in a JVM whose heap is smaller than the file, and whose class
 * path has no other cloud's jars, and no Avro.
 */
class StoresIT {
  private static final int HEAP_MEGABYTES = 96;

  enum Store {
    VOLUME("/Volumes/main/default/contract", "", "", ""),
    DBFS("dbfs:/contract", "", "", ""),
    S3(
        "s3://contract",
        "s3AccessKey=a&s3SecretKey=b",
        "camel-aws2-s3",
        "/software/amazon/|camel-aws"),
    ADLS(
        "abfss://contract@lake.dfs.core.windows.net",
        "adlsAccountKey=a2V5",
        "camel-azure-storage-datalake",
        "/com/azure/|/com/microsoft/|camel-azure"),
    GCS("gs://contract", "gcsProjectId=lake", "camel-google-storage", "/com/google/|camel-google");

    private final String location;
    private final String credentials;
    private final String artifact;
    private final String jars;

    Store(String location, String credentials, String artifact, String jars) {
      this.location = location;
      this.credentials = credentials;
      this.artifact = artifact;
      this.jars = jars;
    }
  }

  private final LocalWarehouse warehouse = LocalWarehouse.shared();

  @ParameterizedTest
  @EnumSource
  void loadsAFileLargerThanTheHeapThenMergesAndLeavesNothing(Store store, @TempDir Path spool)
      throws Exception {
    String table = "contract_" + store.name().toLowerCase(Locale.ROOT);
    List<Store> absent =
        Arrays.stream(Store.values()).filter(s -> s != store && !s.artifact.isEmpty()).toList();
    List<String> uris = new ArrayList<>(List.of(uri(table, store)));
    absent.forEach(other -> uris.add(uri(table, other)));
    uris.add(uri(table, store) + "&stagingFormat=avro");
    List<String> flags = new ArrayList<>(ChildJvm.brief(warehouse, spool));
    flags.addAll(List.of("-Xmx" + HEAP_MEGABYTES + "m", "-cp", classPathWithout(absent)));

    try (ChildJvm child = new ChildJvm(flags, StoreLoader.class, uris.toArray())) {
      child.awaitSuccess(ChildJvm.PATIENCE);

      assertThat(child.printed("refused")).hasSize(absent.size() + 1);
      String refusals = String.join("\n", child.printed("refused"));
      assertThat(refusals).contains("add org.apache.avro:avro");
      absent.forEach(other -> assertThat(refusals).contains("org.apache.camel:" + other.artifact));
    }

    assertThat((long) StoreLoader.ROWS * StoreLoader.dataOf(0).length)
        .isGreaterThan(HEAP_MEGABYTES << 20);
    assertThat(warehouse.statements())
        .filteredOn(statement -> statement.matches("COPY INTO \\S*" + table + ".*"))
        .singleElement()
        .asString()
        .containsPattern("FILES = \\('[^']*'\\)");
    assertThat(warehouse.sql("SELECT count(*), sum(crc32(data) * (id + 1)) FROM " + table))
        .containsExactly(List.of(String.valueOf(StoreLoader.ROWS + 1), checksum()));
    assertThat(warehouse.files(store.location)).isEmpty();
    warehouse.sql("DROP TABLE " + table);
  }

  private String uri(String table, Store store) {
    return "databricks-delta:%s?autoCreateTable=true&batchBytes=1GB&createStagingLocation=true"
            .formatted(table)
        + ("&stagingLocation=" + store.location)
        + (store.credentials.isEmpty()
            ? ""
            : "&" + store.credentials + "&stagingEndpoint=" + warehouse.storageEndpoint());
  }

  private static String classPathWithout(List<Store> stores) {
    String unwanted =
        stores.stream()
            .map(store -> store.jars)
            .collect(joining("|", ".*(/org/apache/avro/|", ").*"));
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> !jar.replace(File.separatorChar, '/').matches(unwanted))
        .collect(joining(File.pathSeparator));
  }

  private static String checksum() {
    return String.valueOf(
        IntStream.rangeClosed(0, StoreLoader.ROWS)
            .mapToLong(
                id -> {
                  CRC32 crc = new CRC32();
                  crc.update(StoreLoader.dataOf(id));
                  return crc.getValue() * (id + 1);
                })
            .sum());
  }
}
