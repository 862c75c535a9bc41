package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Predicate;
import org.apache.camel.support.builder.ExpressionBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables and records options, as far as they show without a warehouse. */
class RecordOptionsTest {
  static {
    RowsRig.CONTEXT.getRegistry().bind("fixed", ExpressionBuilder.constantExpression("bean"));
    RowsRig.CONTEXT.getRegistry().bind("never", (Predicate) exchange -> false);
  }

  private static List<String> outcome(String options, String columns, Object record) {
    RowsRig rig = new RowsRig(options, columns).send(record);
    return Stream.concat(
            rig.rows().stream(), rig.errors.stream().map(error -> error.split(" ", 2)[0]))
        .toList();
  }

  static Stream<Arguments> options() {
    return Stream.of(
        arguments(
            "ignoreFields=x,/y", "id: INT, a: STRING", "{'id':1,'a':'v','x':{},'y':2}", "1|v"),
        arguments("ignoreColumns=A,b", "id: INT, a: STRING", "{'id':1,'B':'v'}", "1"),
        arguments(
            "columnMap.a=/m/k&ignoreFields=m",
            "id: INT, a: STRING",
            "{'id':1,'m':{'k':'v'}}",
            "1|v"),
        arguments("columnHeader.a=origin", "id: INT, a: STRING", "{'id':1}", "1|test"),
        arguments(
            "columnExpression.a=${header.origin}-${body[id]}",
            "id: INT, a: STRING",
            "{'id':1}",
            "1|test-1"),
        arguments(
            "columnExpression.a=$simple{body[A].toUpperCase()}",
            "id: INT, a: STRING",
            "{'id':1,'A':'v'}",
            "1|V"),
        arguments("columnExpression.a=#bean:fixed", "id: INT, a: STRING", "{'id':1}", "1|bean"),
        arguments("requiredFields=a", "id: INT, a: STRING", "{'id':1,'a':null}", "MISSING_FIELD"),
        arguments(
            "requiredFields=a&nullValue=-",
            "id: INT, a: STRING",
            "{'id':1,'a':'-'}",
            "MISSING_FIELD"),
        arguments(
            "requiredFields=/meta/at&rowField=/row",
            "id: INT, a: STRING",
            "{'row':{'id':1,'a':'v'},'meta':{}}",
            "MISSING_FIELD"),
        arguments(
            "precondition=RAW(${body[a]} == 'v' && ${body[id]} > 9.5)",
            "id: DOUBLE, a: STRING",
            "{'id':9.25,'a':'v'}",
            "PRECONDITION_FAILED"),
        arguments(
            "precondition=#bean:never",
            "id: INT, a: STRING",
            "{'id':1,'a':'v'}",
            "PRECONDITION_FAILED"),
        arguments("ignoreMissingFields=true", "id: INT, a: STRING", "{'id':1}", "1|NULL"),
        arguments(
            "ignoreMissingFields=true&defaultValue.string=none&defaultValue.integer=-1&defaultValue.decimal=0.5&defaultValue.date=1970-01-01",
            "id: INT, a: VARCHAR(9), n: DECIMAL(3,2), d: DATE, b: BOOLEAN",
            "{'id':null}",
            "NULL|none|0.50|1970-01-01|NULL"),
        arguments(
            "ignoreInvalidTypes=true", "id: INT, a: STRING", "{'id':'x','a':[1]}", "NULL|NULL"),
        arguments(
            "ignoreInvalidTypes=true&defaultValue.int=0",
            "id: INT, a: STRING",
            "{'id':5000000000,'a':'v'}",
            "0|v"),
        arguments("nullValue=\\N", "id: INT, a: STRING", "{'id':'\\\\N','a':'\\\\N'}", "NULL|NULL"),
        arguments(
            "rowField=/Data,/OldData", "id: INT, a: STRING", "{'OldData':{'id':1,'a':'v'}}", "1|v"),
        arguments(
            "timeZone=Asia/Tokyo",
            "t: TIMESTAMP",
            "{'t':'2024-01-01 09:00'}",
            "2024-01-01T00:00:00Z"),
        arguments("dateFormat=dd.MM.yyyy", "d: DATE", "{'d':'03.04.2025'}", "2025-04-03"),
        arguments(
            "timestampFormat=dd/MM/yyyy HH:mm",
            "t: TIMESTAMP",
            "{'t':'03/04/2025 05:06'}",
            "2025-04-03T05:06:00Z"),
        arguments(
            "decimalSeparator=,&groupingSeparator=.",
            "n: DECIMAL(6,2)",
            "{'n':'1.234,5'}",
            "1234.50"),
        arguments("roundDecimals=true", "n: DECIMAL(3,1)", "{'n':1.25}", "1.3"),
        arguments(
            "nestedFields=json",
            "id: INT, a: STRING",
            "{'id':1,'a':{'k':[1.50,null]}}",
            "1|{'k':[1.50,null]}"),
        arguments(
            "nestedFields=flatten",
            "a_b_c: INT, a_l: STRING, z_y: INT",
            "{'a':{'b':{'c':1},'l':[2]},'z':null}",
            "1|[2]|NULL"),
        arguments(
            "typeWidening=true", "id: INT, a: STRING", "{'id':5000000000,'a':'v'}", "5000000000|v"),
        arguments("dataDrift=true", "id: INT, a: STRING", "{'id':1,'a':'v','b':2}", "1|v|2"),
        arguments("autoCreateTable=true", "", "{'id':1}", "1"),
        arguments("maxNestingDepth=2", "a: ARRAY<ARRAY<INT>>", "{'a':[[1]]}", "TOO_LARGE"),
        arguments(
            "stagingFormat=csv&stagingCsvTrimSpaces=true&stagingCsvNewlineReplacement=_",
            "id: INT, a: STRING",
            "{'id':1,'a':' x\\r\\ny '}",
            "1|x_y"));
  }

  @ParameterizedTest
  @MethodSource("options")
  void anOptionDecidesWhatBecomesOfARecord(
      String options, String columns, String record, String expected) {
    assertThat(outcome(options, columns, record)).containsExactly(expected);
    assertThat(outcome("mode=append", columns, record)).doesNotContain(expected);
  }

  @Test
  void aPreconditionComparesNumbersAsNumbers() {
    assertThat(outcome("precondition=${body[n]} > 9.5", "n: DOUBLE", "{'n':10.25}"))
        .containsExactly("10.25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      defaultValue.int=x                          | defaultValue.int=x
      defaultValue.text=x                         | the type must be decimal or one of
      timestampFormat=YYYY-MM-dd HH:mm            | only part of a date
      columnType.a=STRUCT<a>                      | columnType.a
      clusterBy=a&partitionColumns=b              | rules out partitionColumns
      clusterBy=a,b,c,d,e                         | at most four
      precondition=${body[a]} ~~~ 1               | precondition
      columnExpression.a=#bean:nothing            | columnExpression.a
      columnMap.a=b&columnExpression.A=c          | `A` twice
      mode=merge&keyColumns=id&ignoreColumns=ID   | needs that column
      """)
  void aBadOptionIsRefusedByName(String options, String message) {
    assertThatThrownBy(() -> new RowsRig(options, "")).hasStackTraceContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tableLocation=s3://b",
        "partitionColumns=a",
        "clusterBy=a",
        "tableProperty.a.b=c",
        "newColumnsAsString=true",
        "defaultValue.int=1",
        "tables.t.defaultValue.int=1"
      })
  void anOptionThatWouldHaveNoEffectIsRefused(String option) {
    String uri =
        "databricks-delta:t?jdbcUrl=RAW(jdbc:databricks://127.0.0.1:1;httpPath=/sql)&token=t&stagingLocation=/Volumes/a/b/c&"
            + option;

    assertThatThrownBy(() -> RowsRig.CONTEXT.getEndpoint(uri).createProducer().start())
        .hasStackTraceContaining("here: it applies only with");
  }
}
