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
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The JSON of a statement and its result, always in the JSON_ARRAY format. */
final class StatementJson {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private StatementJson() {}

  static ObjectNode statement(Execution execution, Outcome outcome) {
    ObjectNode json = JSON.objectNode().put("statement_id", execution.id().toString());
    json.set("status", status(outcome));
    Result result = outcome.result();
    if (result != null) {
      json.set("manifest", manifest(result, execution.session().client()));
      json.set("result", chunk(result, 0));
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

  static ObjectNode chunk(Result result, int index) {
    Chunks chunks = result.chunks();
    if (index < 0 || index >= chunks.count()) {
      throw SqlError.invalidValue(
          "There is no chunk %s: the result has %s.".formatted(index, chunks.count()));
    }
    List<List<@Nullable String>> rows = chunks.chunk(index);
    ObjectNode json =
        JSON.objectNode()
            .put("chunk_index", index)
            .put("row_offset", chunks.offset(index))
            .put("row_count", rows.size())
            .putPOJO("data_array", rows);
    return index + 1 < chunks.count() ? json.put("next_chunk_index", index + 1) : json;
  }

  private static ObjectNode manifest(Result result, Client client) {
    ObjectNode manifest =
        JSON.objectNode()
            .put("format", "JSON_ARRAY")
            .put("total_row_count", result.chunks().rowCount())
            .put("total_chunk_count", result.chunks().count())
            .put("truncated", result.isTruncated())
            .put("is_volume_operation", result.isTransfer());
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
