package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Avro and Connect records bring their types, also where they have no values. */
class DeclaredTypesTest {
  private static final String CREATE = "autoCreateTable=true&nestedFields=struct";

  private static GenericRecord avro(String fields, Object... values) {
    GenericRecord record =
        new GenericData.Record(
            new Schema.Parser()
                .parse(
                    ("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"')));
    for (int i = 0; i < values.length; i++) {
      record.put(i, values[i]);
    }
    return record;
  }

  static Stream<Arguments> avroTypes() {
    Schema suit = Schema.createEnum("Suit", null, null, List.of("CLUBS"));
    return Stream.of(
        arguments("'int'", 1, "INT", "1"),
        arguments("['null','float']", null, "FLOAT", "NULL"),
        arguments("'string'", new Utf8("é"), "STRING", "é"),
        arguments("['int','string']", new Utf8("x"), "STRING", "x"),
        arguments(suit.toString(), new GenericData.EnumSymbol(suit, "CLUBS"), "STRING", "CLUBS"),
        arguments("'bytes'", ByteBuffer.wrap(new byte[] {-1}), "BINARY", "/w=="),
        arguments(
            "{'type':'bytes','logicalType':'decimal','precision':5,'scale':2}",
            ByteBuffer.wrap(new byte[] {-1}),
            "DECIMAL(5,2)",
            "-0.01"),
        arguments(
            "{'type':'bytes','logicalType':'decimal','precision':'5','scale':'2'}",
            ByteBuffer.wrap(new byte[] {100}),
            "DECIMAL(5,2)",
            "1.00"),
        arguments("{'type':'int','logicalType':'date'}", -1, "DATE", "1969-12-31"),
        arguments("{'type':'int','logicalType':'date'}", LocalDate.EPOCH, "DATE", "1970-01-01"),
        arguments(
            "{'type':'int','logicalType':'time-millis'}",
            1,
            "TIMESTAMP",
            "1970-01-01T00:00:00.001Z"),
        arguments(
            "{'type':'long','logicalType':'timestamp-micros'}",
            -1L,
            "TIMESTAMP",
            "1969-12-31T23:59:59.999999Z"),
        arguments(
            "{'type':'long','logicalType':'local-timestamp-millis'}",
            1000L,
            "TIMESTAMP_NTZ",
            "1970-01-01T00:00:01"),
        arguments(
            "{'type':'array','items':{'type':'int','logicalType':'date'}}",
            List.of(1),
            "ARRAY<DATE>",
            "['1970-01-02']"),
        arguments("{'type':'array','items':'long'}", List.of(), "ARRAY<BIGINT>", "[]"),
        arguments(
            "{'type':'map','values':'int'}",
            Map.of(new Utf8("k"), 1),
            "MAP<STRING, INT>",
            "{'k':1}"),
        arguments(
            "['null',{'type':'record','name':'P','fields':[{'name':'x','type':'int'}]}]",
            null,
            "STRUCT<x: INT>",
            "NULL"));
  }

  @ParameterizedTest
  @MethodSource("avroTypes")
  void anAvroFieldGetsItsDeclaredType(String type, Object value, String column, String cell) {
    RowsRig rig = new RowsRig(CREATE, "").send(avro("{'name':'v','type':" + type + "}", value));

    assertThat(rig.columns()).isEqualTo("v " + column);
    assertThat(rig.rows()).containsExactly(cell);
  }

  @Test
  void aSourcesSchemaDoesNotUpgradeATable() {
    GenericRecord record =
        avro("{'name':'at','type':{'type':'long','logicalType':'local-timestamp-millis'}}", 1L);

    assertThat(new RowsRig("dataDrift=true", "id: INT").send(record).errors)
        .singleElement()
        .asString()
        .contains("delta.feature.timestampNtz");
  }

  @Test
  void anAvroRecordMayHoldItsOwnKindButNotItself() {
    GenericRecord last =
        avro("{'name':'n','type':'int'},{'name':'next','type':['null','R']}", 2, null);
    GenericRecord first = new GenericData.Record(last.getSchema());
    first.put(0, 1);
    first.put(1, last);
    assertThat(new RowsRig("autoCreateTable=true&nestedFields=flatten", "").send(first).columns())
        .isEqualTo("n INT, next_n INT");

    last.put(1, first);

    assertThat(new RowsRig(CREATE, "").send(first).errors)
        .singleElement()
        .asString()
        .contains("maxNestingDepth");
  }

  @Test
  void connectContainersBringTheTypesOfTheirContents() {
    var point = SchemaBuilder.struct().field("x", SchemaBuilder.int16().optional()).build();
    var schema =
        SchemaBuilder.struct()
            .field("days", SchemaBuilder.array(Date.SCHEMA).optional())
            .field(
                "names",
                SchemaBuilder.map(SchemaBuilder.int32().build(), SchemaBuilder.string().build()))
            .field("p", point)
            .build();
    Struct record = new Struct(schema).put("names", Map.of(1, "a")).put("p", new Struct(point));

    RowsRig rig = new RowsRig(CREATE, "").send(record);

    assertThat(rig.columns())
        .isEqualTo("days ARRAY<DATE>, names MAP<INT, STRING>, p STRUCT<x: SMALLINT>");
    assertThat(rig.rows()).containsExactly("NULL|{'1':'a'}|{}");
  }

  @Test
  void soDoThoseOfAJsonEnvelope() {
    RowsRig rig =
        new RowsRig(CREATE + "&bodyFormat=debezium&columnType.j=VARIANT", "")
            .send(
                """
        {'schema':{'type':'struct','fields':[{'field':'after','type':'struct','fields':[
          {'field':'days','type':'array','items':{'type':'int32','name':'io.debezium.time.Date'}},
          {'field':'names','type':'map','keys':{'type':'int32'},'values':{'type':'string'}},
          {'field':'j','type':'string','name':'io.debezium.data.Json'}]}]},
         'payload':{'op':'c','source':{},'after':{'days':[1],'names':[[1,'a']],'j':'[1]'}}}""");

    assertThat(rig.columns()).isEqualTo("days ARRAY<DATE>, names MAP<INT, STRING>, j VARIANT");
    assertThat(rig.rows()).containsExactly("['1970-01-02']|{'1':'a'}|[1]");
  }
}
