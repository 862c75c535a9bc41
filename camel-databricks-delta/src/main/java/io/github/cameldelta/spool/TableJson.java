package io.github.cameldelta.spool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameldelta.api.TableFormat;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.ColumnType;
import io.github.cameldelta.table.ColumnType.Unsupported;
import io.github.cameldelta.table.TableDesign;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of {@link SegmentJson} that describe the table. */
final class TableJson {
  private TableJson() {}

  static void write(Column column, ObjectNode json) {
    json.put("name", column.name())
        .put("type", column.type().sql())
        .put("nullable", column.nullable());
    if (column.type().isNested()) {
      json.put("nested", true);
    }
    if (column.filler() != Column.Filler.RECORD) {
      json.put("filler", column.filler().name());
    }
    if (column.defaultSql() != null) {
      json.put("default", column.defaultSql());
    }
  }

  static Column readColumn(JsonNode json) {
    String spelling = json.required("type").asText();
    ColumnType type = ColumnType.parse(spelling);
    return new Column(
        json.required("name").asText(),
        // Rows stored without this mark have no cells for the column, and must leave it alone.
        type.isNested() && !json.has("nested") ? new Unsupported(spelling) : type,
        json.required("nullable").asBoolean(),
        Column.Filler.valueOf(json.path("filler").asText("RECORD")),
        json.path("default").textValue());
  }

  static void write(TableDesign design, ObjectNode json) {
    json.put("format", design.format().name()).put("location", design.location());
    design.partitionColumns().forEach(json.putArray("partitionColumns")::add);
    design.clusterBy().forEach(json.putArray("clusterBy")::add);
    design.properties().forEach(json.putObject("properties")::put);
  }

  static TableDesign readDesign(JsonNode json) {
    Map<String, String> properties = new HashMap<>();
    json.required("properties")
        .properties()
        .forEach(entry -> properties.put(entry.getKey(), entry.getValue().asText()));
    return new TableDesign(
        TableFormat.valueOf(json.required("format").asText()),
        json.path("location").textValue(),
        texts(json.required("partitionColumns")),
        texts(json.required("clusterBy")),
        properties);
  }

  private static List<String> texts(JsonNode array) {
    List<String> texts = new ArrayList<>();
    array.forEach(text -> texts.add(text.asText()));
    return texts;
  }
}
