package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.assertFails;
import static io.github.cameldelta.local.Fixtures.connect;
import static io.github.cameldelta.local.Fixtures.firstCell;
import static io.github.cameldelta.local.Fixtures.sql;
import static io.github.cameldelta.local.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  private final String name = unique("n");

  @Test
  void namesMayHaveHyphensAndIgnoreCase() throws SQLException {
    sql("CREATE CATALOG `Dev-%s`", name);
    sql("CREATE CATALOG IF NOT EXISTS `dev-%s`", name);
    sql("CREATE SCHEMA `DEV-%s`.Sales", name);
    sql("CREATE TABLE `dEv-%s`.SALES.`SW-3` (id INT)", name);

    assertThat(sql("SHOW TABLES IN `dev-%s`.sales", name)).containsExactly("sales|sw-3|false");
    assertThat(sql("SHOW CATALOGS")).contains("dev-" + name, "main");
    try (Connection connection = connect(Protocol.THRIFT);
        Statement statement = connection.createStatement()) {
      statement.execute("USE CATALOG `DEV-" + name + "`");
      statement.execute("USE SCHEMA sales");
      assertThat(firstCell(connection, "DESCRIBE `Sw-3`")).isEqualTo("id");
    }
    sql("DROP CATALOG `dev-%s` CASCADE", name);
    assertThat(sql("SHOW CATALOGS")).doesNotContain("dev-" + name);
  }

  @Test
  void theFirstOfTwoPartsIsASchemaEvenIfACatalogHasItsName() {
    sql("CREATE CATALOG %s", name);
    sql("CREATE SCHEMA %s", name);
    sql("CREATE TABLE %s.t (id INT)", name);

    assertThat(sql("DESCRIBE main.%s.t", name)).containsExactly("id|int|null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DESCRIBE TABLE nowhere                         | TABLE_OR_VIEW_NOT_FOUND  | 42P01
          DESCRIBE TABLE EXTENDED a.b.nowhere AS JSON    | TABLE_OR_VIEW_NOT_FOUND  | 42P01
          DESCRIBE DETAIL nowhere                        | TABLE_OR_VIEW_NOT_FOUND  | 42P01
          ALTER TABLE nowhere ADD COLUMNS (a INT)        | TABLE_OR_VIEW_NOT_FOUND  | 42P01
          CREATE TABLE nowhere.t (id INT)                | SCHEMA_NOT_FOUND         | 42704
          CREATE TABLE nowhere.s.t (id INT)              | CATALOG_NOT_FOUND        | 42P08
          CREATE TABLE spark_catalog.default.t (id INT)  | CATALOG_NOT_FOUND        | 42P08
          CREATE TABLE IDENTIFIER('spark_catalog.default.t') (id INT) | CATALOG_NOT_FOUND | 42P08
          CREATE TABLE IDENTIFIER('spark_catalog.default.t') USING csv AS SELECT 1 a | CATALOG_NOT_FOUND | 42P08
          CREATE VIEW IDENTIFIER('spark_catalog.default.v') AS SELECT 1 a | CATALOG_NOT_FOUND | 42P08
          CREATE SCHEMA IDENTIFIER('spark_catalog.s')    | CATALOG_NOT_FOUND        | 42P08
          CREATE SCHEMA nowhere.s                        | CATALOG_NOT_FOUND        | 42P08
          USE CATALOG nowhere                            | CATALOG_NOT_FOUND        | 42P08
          CREATE VOLUME nowhere.v                        | SCHEMA_NOT_FOUND         | 42704
          LIST '/Volumes/main/default/nowhere'           | UC_VOLUME_NOT_FOUND      | 42704
          CREATE CATALOG main                            | CATALOG_ALREADY_EXISTS   | 42710
          CREATE SCHEMA default                          | SCHEMA_ALREADY_EXISTS    | 42P06
          CREATE VOLUME staging                          | VOLUME_ALREADY_EXISTS    | 42000
          CREATE TABLE `a b` (id INT)                    | INVALID_PARAMETER_VALUE  | 22023
          CREATE TABLE t (id INT) USING parquet          | UNSUPPORTED_FEATURE      | 0A000
          CREATE TABLE t LIKE u                          | UNSUPPORTED_FEATURE      | 0A000
          EXECUTE IMMEDIATE 'SET spark.a = 1'            | UNSUPPORTED_FEATURE      | 0A000
          ADD JAR '/Volumes/main/default/staging/a.jar'  | UNSUPPORTED_FEATURE      | 0A000
          CREATE TEMPORARY VIEW v USING jdbc             | UNSUPPORTED_FEATURE      | 0A000
          SELECT no_such_function(1)                     | UNRESOLVED_ROUTINE       | 42883
          SELEC 1                                        | PARSE_SYNTAX_ERROR       | 42601
          """)
  void aBadStatementGetsItsErrorClass(String statement, String errorClass, String sqlState) {
    assertFails(statement, errorClass, sqlState);
  }

  @Test
  void droppingASchemaNeedsCascadeAndDeletesItsManagedTables() {
    sql("CREATE SCHEMA %s", name);
    sql("CREATE TABLE %s.t (id INT)", name);
    Path directory =
        Path.of(URI.create(WAREHOUSE.sql("DESCRIBE DETAIL " + name + ".t").get(0).get(4)));
    assertThat(directory.resolve("_delta_log/00000000000000000000.json")).isRegularFile();

    assertFails("DROP SCHEMA " + name, "SCHEMA_NOT_EMPTY", "2BP01");
    sql("DROP SCHEMA %s CASCADE", name);

    assertThat(directory).doesNotExist();
    assertThat(sql("SHOW SCHEMAS")).contains("default").doesNotContain(name);
  }

  @Test
  void anExternalTableOutlivesItsName() {
    sql("CREATE TABLE %s LOCATION 's3://staging/%s' AS SELECT 7 AS id", name, name);
    sql("DROP TABLE %s", name);
    sql("CREATE TABLE %s LOCATION 's3://staging/%s'", name, name);

    assertThat(sql("SELECT * FROM %s", name)).containsExactly("7");
    assertThat(WAREHOUSE.files("s3://staging/" + name))
        .contains("_delta_log/00000000000000000000.json");
  }

  @Test
  void aTableCanBeReplacedRenamedAndReadAsItWas() {
    sql("CREATE OR REPLACE TABLE %s AS SELECT 1 AS a", name);
    assertFails("CREATE TABLE " + name + " (a INT)", "TABLE_OR_VIEW_ALREADY_EXISTS", "42P07");
    sql("CREATE OR REPLACE TABLE %s (b STRING)", name);
    sql("ALTER TABLE %s RENAME TO %s_2", name, name);

    assertThat(sql("DESCRIBE %s_2", name)).containsExactly("b|string|null");
    assertThat(sql("SELECT a FROM %s_2 VERSION AS OF 0", name)).containsExactly("1");
  }

  @Test
  void theChangeFeedIsReadByName() {
    sql(
        "CREATE TABLE %s TBLPROPERTIES (delta.enableChangeDataFeed = true) AS SELECT 1 AS id",
        name);

    assertThat(sql("SELECT id, _change_type FROM table_changes('`MAIN`.default.%s', 0)", name))
        .containsExactly("1|insert");
  }

  @Test
  void ofManyCreatorsOfOneTableNoneFails() {
    IntStream.range(0, 4)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> sql("CREATE TABLE IF NOT EXISTS %s (id INT)", name)))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(sql("DESCRIBE %s", name)).containsExactly("id|int|null");
  }
}
