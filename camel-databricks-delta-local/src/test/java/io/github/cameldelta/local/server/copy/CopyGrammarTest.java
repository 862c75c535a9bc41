package io.github.cameldelta.local.server.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameldelta.local.server.sql.TokenCursor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyGrammarTest {

  @Test
  void everyClauseIsRead() {
    CopyStatement copy =
        parse(
            """
            c.`s-1`.t (a, `b c`) FROM (SELECT trim(BOTH FROM x), y IS DISTINCT FROM 'z' /* FROM */
              FROM 's3://b/' WITH (CREDENTIAL mine))
            fileformat = csv VALIDATE 10 ROWS FILES = ('a', 'b\\'c')
            FORMAT_OPTIONS ('nullValue' = '\\\\N') COPY_OPTIONS ('FORCE' = 'TRUE');
            """);

    assertThat(copy.target()).containsExactly("c", "s-1", "t");
    assertThat(copy.columns()).containsExactly("a", "b c");
    assertThat(copy.selectList()).contains("trim(BOTH FROM x), y IS DISTINCT FROM 'z'");
    assertThat(copy.source().path()).isEqualTo("s3://b/");
    assertThat(copy.source().credentialName()).contains("mine");
    assertThat(copy.format()).isEqualTo(FileFormat.CSV);
    assertThat(copy.validateRows()).hasValue(10);
    assertThat(copy.files()).containsExactly("a", "b'c");
    assertThat(copy.formatOptions()).isEqualTo(Map.of("nullvalue", "\\N"));
    assertThat(copy.force()).isTrue();
    assertThat(copy.mergeSchema()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t FROM 'p'",
        "t FROM p FILEFORMAT = CSV",
        "t FROM 'p' FILEFORMAT = 'CSV'",
        "t FROM 'p' FILEFORMAT = DELTA",
        "t BY POSITION (a) FROM 'p' FILEFORMAT = CSV",
        "t FROM (SELECT a) FILEFORMAT = CSV",
        "t FROM (SELECT a FROM 'p' GROUP BY a) FILEFORMAT = CSV",
        "t FROM (SELECT a FROM 'p' WHERE a > 1) FILEFORMAT = CSV",
        "t FROM (SELECT a FROM 'p') WITH (CREDENTIAL c) FILEFORMAT = CSV",
        "t FROM 'p' FILEFORMAT = CSV FILES = ()",
        "t FROM 'p' FILEFORMAT = CSV FILES = ('a') PATTERN = 'b'",
        "t FROM 'p' FILEFORMAT = CSV FILES = ('a') VALIDATE",
        "t FROM 'p' FILEFORMAT = CSV COPY_OPTIONS ('force' = true)",
        "t FROM 'p' FILEFORMAT = CSV COPY_OPTIONS ('force' = 'true') FORMAT_OPTIONS ('sep' = ';')"
      })
  void anythingLooserIsASyntaxError(String sql) {
    assertThatThrownBy(() -> parse(sql)).hasMessageStartingWith("[PARSE_SYNTAX_ERROR]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          t (a) FROM '/p' FILEFORMAT = PARQUET                                      | CSV without a header
          t BY POSITION FROM '/p' FILEFORMAT = CSV FORMAT_OPTIONS ('header'='true') | CSV without a header
          t FROM 's3://bucket' FILEFORMAT = CSV                                     | trailing slash
          t FROM '/p' WITH (CREDENTIAL (AWS_ACCESS_KEY='a')) FILEFORMAT = CSV       | NOT_ALLOWED_ON
          t FROM 's3://b/' WITH (CREDENTIAL (AWS_ACCESS_KEY='a')) FILEFORMAT = CSV  | AWS_SESSION_TOKEN
          t FROM 'gs://b/' WITH (CREDENTIAL (AZURE_SAS_TOKEN='a')) FILEFORMAT = CSV | GCS takes no inline
          t FROM 'abfss://c@a/' WITH (CREDENTIAL (AWS_ACCESS_KEY='a')) FILEFORMAT = CSV | exactly AZURE_SAS_TOKEN
          t FROM 's3://b/' WITH (ENCRYPTION (TYPE='AWS_SSE_C')) FILEFORMAT = CSV    | not support ENCRYPTION
          t FROM '/p' FILEFORMAT = PARQUET FORMAT_OPTIONS ('header'='true')         | PARQUET option 'header'
          t FROM '/p' FILEFORMAT = CSV FORMAT_OPTIONS ('sep'='a', 'SEP'='b')        | given twice
          t FROM '/p' FILEFORMAT = CSV FORMAT_OPTIONS ('ignoreCorruptFiles'='true') | not support the CSV option
          t FROM '/p' FILEFORMAT = CSV COPY_OPTIONS ('force'='yes')                 | true or false
          """)
  void whatTheGrammarAllowsMayStillBeRefused(String sql, String reason) {
    assertThatThrownBy(() -> parse(sql)).hasMessageContaining(reason);
  }

  @Test
  void filesTakesAThousandNames() {
    String start = "t FROM '/p' FILEFORMAT = CSV FILES = (" + "'f', ".repeat(999);

    assertThat(parse(start + "'f')").files()).hasSize(1000);
    assertThatThrownBy(() -> parse(start + "'f', 'f')")).hasMessageContaining("the limit is 1000");
  }

  private static CopyStatement parse(String afterCopyInto) {
    CopyStatement copy = CopyParser.parse(new TokenCursor(afterCopyInto));
    CopyRules.check(copy);
    return copy;
  }
}
