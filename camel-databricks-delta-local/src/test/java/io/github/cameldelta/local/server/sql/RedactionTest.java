package io.github.cameldelta.local.server.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {

  @Test
  void secretValuesAreHiddenAndTheRestIsKept() {
    assertThat(
            Redaction.redact(
                "FROM 'p' WITH (credential (A = 'x)', 'B' = \"y\") ENCRYPTION (K = 'z')) FILES = ('f')"))
        .isEqualTo(
            "FROM 'p' WITH (credential (A = '***', 'B' = '***') ENCRYPTION (K = '***')) FILES = ('f')");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 'CREDENTIAL (a = 1)'", "FROM 'p' WITH (CREDENTIAL mine)"})
  void textWithoutSecretsIsUnchanged(String sql) {
    assertThat(Redaction.redact(sql)).isEqualTo(sql);
  }

  @Test
  void aBrokenStatementIsCutBeforeItsSecrets() {
    assertThat(Redaction.redact("WITH (CREDENTIAL (A = 'x))")).isEqualTo("WITH (CREDENTIAL '***'");
  }
}
