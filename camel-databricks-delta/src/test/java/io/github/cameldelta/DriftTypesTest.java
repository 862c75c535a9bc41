package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The columns that records bring, as far as they show without a warehouse. */
class DriftTypesTest {
  static Stream<Arguments> types() {
    return Stream.of(
        arguments(
            "autoCreateTable=true&newColumnsAsString=true&columnType.d=DATE",
            "",
            "{'n':1.50,'b':true,'d':'2024-01-01'}",
            "n STRING, b STRING, d DATE"),
        arguments(
            "autoCreateTable=true&newColumnsAsString=true&nestedFields=struct",
            "",
            "{'s':{'n':[1]}}",
            "s STRUCT<n: ARRAY<STRING>>"),
        arguments(
            "autoCreateTable=true&newColumnsAsString=true&mode=merge&keyColumns=id&sequenceColumn=seq",
            "",
            "{'id':1,'seq':10}",
            "id STRING, seq BIGINT"),
        arguments(
            "autoCreateTable=true&columnType.m=MAP<INT, ARRAY<DATE>>",
            "",
            "{'m':{'1':['2024-01-01']}}",
            "m MAP<INT, ARRAY<DATE>>"),
        arguments(
            "autoCreateTable=true&nestedFields=json", "", "{'a':1,'e':{}} {'a':[1]}", "a STRING"),
        arguments(
            "autoCreateTable=true&nestedFields=variant",
            "",
            "{'a':1,'b':1} {'a':[1]}",
            "a VARIANT, b BIGINT"),
        arguments(
            "autoCreateTable=true&nestedFields=struct",
            "",
            "{'s':{'a':1,'none':null,'l':[]}} {'s':{'A':1.5,'l':[{'x':'y'},null]}}",
            "s STRUCT<a: DOUBLE, l: ARRAY<STRUCT<x: STRING>>>"),
        arguments(
            "autoCreateTable=true&nestedFields=flatten",
            "",
            "{'address':null} {'address':{'city':'Oslo','geo':{'lat':1.5}},'tags':['a']}",
            "address_city STRING, address_geo_lat DOUBLE, tags STRING"),
        arguments(
            "dataDrift=true&nestedFields=flatten",
            "s: STRUCT<a: INT>",
            "{'s':{'a':1,'b':{'c':2}}}",
            "s STRUCT<a: INT, b: STRUCT<c: BIGINT>>"),
        arguments(
            "dataDrift=true",
            "m: MAP<STRING, STRUCT<a: INT>>",
            "{'m':{'k':{'b':true}}}",
            "m MAP<STRING, STRUCT<a: INT, b: BOOLEAN>>"),
        arguments(
            "typeWidening=true",
            "a: TINYINT, b: INT, c: BIGINT, d: DECIMAL(5,2), e: FLOAT",
            "{'a':300,'b':'1.25','c':0.5,'d':1234.567,'e':0.123456789012} {'a':70000,'b':1,'c':1,'d':1,'e':1}",
            "a INT, b DECIMAL(12,2), c DECIMAL(21,1), d DECIMAL(7,3), e DOUBLE"));
  }

  @ParameterizedTest
  @MethodSource("types")
  void driftGivesTheTypesThatTheOptionsAskFor(
      String options, String columns, String records, String expected) {
    RowsRig rig = new RowsRig(options, columns).send(records);

    assertThat(rig.errors).isEmpty();
    assertThat(rig.columns()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\ufeffArticle", "\ufeff\"Article\""})
  void aByteOrderMarkThatACsvParserLeftIsNoPartOfAName(String header) {
    RowsRig rig = new RowsRig("autoCreateTable=true&requiredFields=article", "");

    assertThat(rig.send(Map.of(header, "a")).columns()).isEqualTo("Article STRING");
  }

  record Point(int x, LocalDate seen) {}

  @Test
  void beansAndJacksonNodesMayStandInsideARecord() {
    RowsRig rig =
        new RowsRig("autoCreateTable=true&nestedFields=struct", "")
            .send(
                WarehouseTestSupport.row(
                    "p",
                    new Point[] {new Point(1, LocalDate.EPOCH)},
                    "j",
                    JsonNodeFactory.instance.objectNode().put("k", true),
                    "t",
                    JsonNodeFactory.instance.textNode("x")));

    assertThat(rig.columns())
        .isEqualTo("p ARRAY<STRUCT<x: INT, seen: DATE>>, j STRUCT<k: BOOLEAN>, t STRING");
    assertThat(rig.rows()).containsExactly("[{'x':1,'seen':'1970-01-01'}]|{'k':true}|x");
  }
}
