package io.github.cameldelta.local.server.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameldelta.local.server.spark.Columns;
import io.github.cameldelta.local.server.spark.StoredTable;
import io.github.cameldelta.local.server.store.ObjectName;
import io.github.cameldelta.local.server.store.TableEntry;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VarcharType;

/** The document that {@code DESCRIBE TABLE EXTENDED ... AS JSON} returns. */
final class TableJson {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private TableJson() {}

  static ObjectNode of(StoredTable table) {
    ObjectNode json = start(table.name(), table.columns());
    if (!table.partitionColumns().isEmpty()) {
      table.partitionColumns().forEach(json.putArray("partition_columns")::add);
    }
    if (!table.clusteringColumns().isEmpty()) {
      table.clusteringColumns().forEach(json.putArray("clustering_columns")::add);
    }
    json.put("type", table.entry().type());
    json.put("provider", "delta");
    json.put("location", table.delta().path().toString());
    table.comment().ifPresent(comment -> json.put("comment", comment));
    table.properties().forEach(json.putObject("table_properties")::put);
    return json;
  }

  static ObjectNode ofIceberg(ObjectName name, TableEntry entry, SparkTable table) {
    ObjectNode json = start(name, List.of(table.schema().fields()));
    if (table.partitioning().length > 0) {
      Stream.of(table.partitioning())
          .map(Transform::describe)
          .forEach(json.putArray("partition_columns")::add);
    }
    json.put("type", entry.type())
        .put("provider", "iceberg")
        .put("location", table.table().location());
    table.table().properties().forEach(json.putObject("table_properties")::put);
    return json;
  }

  private static ObjectNode start(ObjectName name, List<StructField> columns) {
    ObjectNode json = JSON.objectNode();
    json.put("table_name", name.name());
    json.put("catalog_name", name.schema().catalog());
    json.putArray("namespace").add(name.schema().name());
    json.put("schema_name", name.schema().name());
    json.set("columns", fields(columns));
    return json;
  }

  private static ArrayNode fields(List<StructField> fields) {
    ArrayNode array = JSON.arrayNode();
    for (StructField field : fields) {
      ObjectNode json = array.addObject().put("name", field.name());
      json.set("type", type(field.dataType()));
      json.put("nullable", field.nullable());
      Columns.comment(field).ifPresent(comment -> json.put("comment", comment));
      Columns.defaultValue(field).ifPresent(value -> json.put("default", value));
    }
    return array;
  }

  private static ObjectNode type(DataType type) {
    if (type instanceof StructType struct) {
      return named("struct").set("fields", fields(List.of(struct.fields())));
    }
    if (type instanceof ArrayType array) {
      ObjectNode json = named("array").set("element_type", type(array.elementType()));
      return json.put("element_nullable", array.containsNull());
    }
    if (type instanceof MapType map) {
      ObjectNode json = named("map").set("key_type", type(map.keyType()));
      json.set("value_type", type(map.valueType()));
      return json.put("value_nullable", map.valueContainsNull());
    }
    if (type instanceof DecimalType decimal) {
      return named("decimal").put("precision", decimal.precision()).put("scale", decimal.scale());
    }
    if (type instanceof VarcharType varchar) {
      return named("varchar").put("length", varchar.length());
    }
    if (type instanceof CharType fixed) {
      return named("char").put("length", fixed.length());
    }
    if (type instanceof StringType string) {
      return named("string").put("collation", string.collationName());
    }
    return named(type instanceof TimestampType ? "timestamp_ltz" : type.simpleString());
  }

  private static ObjectNode named(String name) {
    return JSON.objectNode().put("name", name);
  }
}
