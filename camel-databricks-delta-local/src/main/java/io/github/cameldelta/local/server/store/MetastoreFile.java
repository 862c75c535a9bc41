package io.github.cameldelta.local.server.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The stored form of the metastore: one JSON document, replaced whole at each change. */
final class MetastoreFile {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Schemas by name, within catalogs by name. */
  record Content(SortedMap<String, SortedMap<String, Schema>> catalogs) {}

  /** A volume is stored as its directory, relative to the data directory. */
  record Schema(
      SortedMap<String, String> properties,
      SortedMap<String, TableEntry> tables,
      SortedMap<String, String> volumes) {

    static Schema empty(Map<String, String> properties) {
      return new Schema(new TreeMap<>(properties), new TreeMap<>(), new TreeMap<>());
    }
  }

  private final DataDirectory data;

  MetastoreFile(DataDirectory data) {
    this.data = data;
  }

  Content read() throws IOException {
    if (!Files.exists(data.metastoreFile())) {
      write(initialContent());
    }
    return JSON.readValue(data.metastoreFile().toFile(), Content.class);
  }

  void write(Content content) throws IOException {
    Path draft = data.newScratchPath();
    JSON.writerWithDefaultPrettyPrinter().writeValue(draft.toFile(), content);
    Files.move(draft, data.metastoreFile(), StandardCopyOption.ATOMIC_MOVE);
  }

  static Content copy(Content content) throws IOException {
    return JSON.readValue(JSON.writeValueAsBytes(content), Content.class);
  }

  static SortedMap<String, Schema> newCatalog() {
    return new TreeMap<>(Map.of(Names.DEFAULT_SCHEMA, Schema.empty(Map.of())));
  }

  private Content initialContent() throws IOException {
    String staging = DataDirectory.newVolumeDirectory();
    Files.createDirectories(data.root().resolve(staging));
    SortedMap<String, Schema> main = newCatalog();
    requireNonNull(main.get(Names.DEFAULT_SCHEMA)).volumes().put("staging", staging);
    return new Content(new TreeMap<>(Map.of(Names.DEFAULT_CATALOG, main)));
  }
}
