package io.github.cameldelta.local.server.sea;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameldelta.local.server.engine.Chunks;
import io.github.cameldelta.local.server.engine.Client;
import io.github.cameldelta.local.server.engine.Execution;
import io.github.cameldelta.local.server.engine.Outcome;
import io.github.cameldelta.local.server.engine.Result;
import io.github.cameldelta.local.server.spark.TypeNames;
import io.github.cameldelta.local.server.sql.SqlError;
import java.nio.ByteBuffer;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;

/** The JSON of a statement and its result. Arrow comes inline if it is one chunk, else by links. */
final class StatementJson {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private StatementJson() {}

  static ObjectNode statement(Execution execution, Outcome outcome, ChunkLinks links) {
    ObjectNode json = JSON.objectNode().put("statement_id", execution.id().toString());
    json.set("status", status(outcome));
    Result result = outcome.result();
    if (result != null) {
      json.set("manifest", manifest(result, execution.session().client()));
      json.set("result", chunk(execution, 0, links));
    }
    return json;
  }

  static ObjectNode status(Outcome outcome) {
    ObjectNode status = JSON.objectNode().put("state", outcome.state().name());
    SqlError error = outcome.error();
    if (error != null) {
      status.put("sql_state", error.sqlState());
      status.putObject("error").put("error_code", "BAD_REQUEST").put("message", error.getMessage());
    }
    return status;
  }

  static ObjectNode chunk(Execution execution, int index, ChunkLinks links) {
    Result result = execution.result();
    ObjectNode json = position(result.chunks(), index);
    if (!result.isArrow()) {
      return json.putPOJO("data_array", result.text(index));
    }
    if (result.chunks().count() == 1) {
      return json.put("attachment", arrowStream(result, index));
    }
    json.putArray("external_links")
        .add(links.addTo(position(result.chunks(), index), execution, index));
    return json;
  }

  /** One chunk as an Arrow stream of its own. */
  static byte[] arrowStream(Result result, int index) {
    check(result.chunks(), index);
    if (!result.isArrow()) {
      throw SqlError.invalidValue("The result is not in Arrow's format, so it has no links.");
    }
    byte[] batch = result.chunks().bytes(index);
    return ByteBuffer.allocate(result.arrowSchema().length + batch.length)
        .put(result.arrowSchema())
        .put(batch)
        .array();
  }

  private static ObjectNode position(Chunks chunks, int index) {
    check(chunks, index);
    ObjectNode json =
        JSON.objectNode()
            .put("chunk_index", index)
            .put("row_offset", chunks.offset(index))
            .put("row_count", chunks.rowsIn(index));
    return index + 1 < chunks.count() ? json.put("next_chunk_index", index + 1) : json;
  }

  private static void check(Chunks chunks, int index) {
    if (index < 0 || index >= chunks.count()) {
      throw SqlError.invalidValue(
          "There is no chunk %s: the result has %s.".formatted(index, chunks.count()));
    }
  }

  private static ObjectNode manifest(Result result, Client client) {
    ObjectNode manifest =
        JSON.objectNode()
            .put("format", result.isArrow() ? "ARROW_STREAM" : "JSON_ARRAY")
            .put("result_compression", "NONE")
            .put("total_row_count", result.chunks().rowCount())
            .put("total_chunk_count", result.chunks().count())
            .put("truncated", result.isTruncated())
            .put("is_volume_operation", result.isTransfer());
    ArrayNode chunks = manifest.putArray("chunks");
    for (int index = 0; index < result.chunks().count(); index++) {
      ObjectNode chunk = position(result.chunks(), index);
      chunk.remove("next_chunk_index");
      chunks.add(chunk);
    }
    ArrayNode columns =
        manifest
            .putObject("schema")
            .put("column_count", result.columns().size())
            .putArray("columns");
    for (StructField column : result.columns()) {
      // The driver would pass a date or a time through the zone of the launcher's JVM.
      DataType type = client.launcher() ? DataTypes.StringType : column.dataType();
      columns.add(column(column.name(), columns.size(), type));
    }
    return manifest;
  }

  private static ObjectNode column(String name, int position, DataType type) {
    ObjectNode json = JSON.objectNode().put("name", name).put("position", position);
    json.put("type_text", type.sql()).put("type_name", TypeNames.family(type));
    if (type instanceof DecimalType decimal) {
      json.put("type_precision", decimal.precision()).put("type_scale", decimal.scale());
    }
    return json;
  }
}
