package io.github.cameldelta.local.server.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenizerTest {

  @Test
  void quotesAndCommentsHideWhatTheyHold() {
    assertThat(values("a /* x /* ' */ y */ 'b -- c' -- 'd\n`e``/*`.f"))
        .containsExactly("a", "b -- c", "e`/*", ".", "f");
  }

  @Test
  void stringsUseBackslashEscapesUnlessRaw() {
    assertThat(values("'a\\'b\\n\\\\' \"\\$\\%\" r'\\n\\'"))
        .containsExactly("a'b\n\\", "$\\%", "\\n\\");
  }

  @Test
  void aDoubledQuoteIsNoEscape() {
    assertThat(new TokenCursor("'a''b'").string()).isEqualTo("ab");
  }

  @Test
  void quotedTextIsNeverAKeyword() {
    assertThat(Tokenizer.tokenize("from `from` 'from'"))
        .map(token -> token.is("FROM"))
        .containsExactly(true, false, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'a", "'a\\'", "`a``", "/* /* */", "r\"a"})
  void whatIsNeverClosedIsASyntaxError(String sql) {
    assertThatThrownBy(() -> Tokenizer.tokenize(sql))
        .hasMessageContainingAll("PARSE_SYNTAX_ERROR", "never closed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "it's", "\\", "\\u0041", "${a}", "\n\0😀"})
  void aLiteralReadsBackAsItsValue(String value) {
    assertThat(values(SqlText.literal(value))).containsExactly(value);
  }

  private static List<String> values(String sql) {
    return Tokenizer.tokenize(sql).stream().map(Token::value).toList();
  }
}
