package io.github.cameldelta.spool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameldelta.api.MergeSource;
import io.github.cameldelta.api.UpdateMode;
import io.github.cameldelta.change.BatchSpec;
import io.github.cameldelta.change.LoadPlan;
import io.github.cameldelta.change.MergeRules;
import io.github.cameldelta.table.Column;
import io.github.cameldelta.table.Drift;
import io.github.cameldelta.table.TableDesign;
import io.github.cameldelta.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The JSON in a segment, spelled out so that renaming a class cannot change the format. */
final class SegmentJson {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What a segment says of itself. */
  record Head(String id, BatchSpec spec) {}

  private SegmentJson() {}

  static byte[] write(Head head) throws IOException {
    BatchSpec spec = head.spec();
    ObjectNode json =
        JSON.createObjectNode()
            .put("id", head.id())
            .put("workspace", spec.workspace())
            .put("table", spec.table().toString())
            .put("drift", spec.drift().name())
            .put("fileBytes", spec.fileBytes());
    ArrayNode columns = json.putArray("columns");
    spec.columns().forEach(column -> TableJson.write(column, columns.addObject()));
    if (!spec.design().equals(TableDesign.PLAIN)) {
      TableJson.write(spec.design(), json.putObject("design"));
    }
    MergeRules merge = spec.merge();
    if (merge != null) {
      ObjectNode rules =
          json.putObject("merge")
              .put("sequence", merge.sequence())
              .put("softDelete", merge.softDelete())
              .put("operation", merge.operation())
              .put("partialUpdates", merge.partialUpdates())
              .put("updateMode", merge.updateMode().name())
              .put("source", merge.source().name())
              .put("insertsOnly", merge.insertsOnly());
      merge.keys().forEach(rules.putArray("keys")::add);
    }
    return JSON.writeValueAsBytes(json);
  }

  static Head readHead(byte[] bytes) throws IOException {
    JsonNode json = JSON.readTree(bytes);
    List<Column> columns = new ArrayList<>();
    json.required("columns").forEach(column -> columns.add(TableJson.readColumn(column)));
    return new Head(
        json.required("id").asText(),
        new BatchSpec(
            json.required("workspace").asText(),
            TableName.parse(json.required("table").asText()),
            columns,
            Drift.valueOf(json.required("drift").asText()),
            json.required("fileBytes").asLong(),
            json.has("merge") ? readMerge(json.get("merge")) : null,
            json.has("design") ? TableJson.readDesign(json.get("design")) : TableDesign.PLAIN));
  }

  private static MergeRules readMerge(JsonNode json) {
    List<Integer> keys = new ArrayList<>();
    json.required("keys").forEach(key -> keys.add(key.asInt()));
    return new MergeRules(
        keys,
        json.required("sequence").asInt(),
        json.required("softDelete").asInt(),
        json.required("operation").asInt(),
        json.required("partialUpdates").asBoolean(),
        UpdateMode.valueOf(json.required("updateMode").asText()),
        MergeSource.valueOf(json.required("source").asText()),
        json.path("insertsOnly").asBoolean());
  }

  static byte[] write(LoadPlan plan) throws IOException {
    return JSON.writeValueAsBytes(
        JSON.createObjectNode()
            .put("from", plan.from())
            .put("to", plan.to())
            .put("directory", plan.directory())
            .put("name", plan.name())
            .put("extension", plan.extension()));
  }

  static LoadPlan readPlan(byte[] bytes) throws IOException {
    JsonNode json = JSON.readTree(bytes);
    return new LoadPlan(
        json.required("from").asLong(),
        json.required("to").asLong(),
        json.required("directory").asText(),
        json.required("name").asText(),
        json.path("extension").asText("parquet"));
  }
}
