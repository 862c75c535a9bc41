package io.github.cameldelta.local;

import static io.github.cameldelta.local.Fixtures.WAREHOUSE;
import static io.github.cameldelta.local.Fixtures.assertFails;
import static io.github.cameldelta.local.Fixtures.sql;
import static io.github.cameldelta.local.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DescribeTest {
  private final String table = unique("t");

  @Test
  void plainDescribeListsColumnsAndThenPartitions() {
    sql("CREATE TABLE %s (a VARCHAR(3) COMMENT 'short', p DATE) PARTITIONED BY (p)", table);

    assertThat(sql("DESCRIBE TABLE %s", table))
        .containsExactly(
            "a|varchar(3)|short",
            "p|date|null",
            "# Partition Information||",
            "# col_name|data_type|comment",
            "p|date|null");
    assertThat(
            sql(
                """
            SELECT column_name, full_data_type, is_nullable FROM main.information_schema.columns
            WHERE table_name = '%s' ORDER BY ordinal_position
            """,
                table))
        .containsExactly("a|varchar(3)|YES", "p|date|YES");
  }

  @Test
  void jsonGivesTypesAsSparkDoesForAView() throws IOException {
    String columns =
        """
        SELECT 1Y a, 1S b, 1 c, 1L d, 1F e, 1D f, 1.5 g, 's' h, X'00' i, current_date() j, now() k,
          localtimestamp() l, parse_json('1') m, array(int(NULL)) n, map('k', int(NULL)) o,
          named_struct('x', boolean(NULL)) p
        """;
    sql("CREATE TEMPORARY VIEW %s_view AS %s", table, columns);
    sql("CREATE TABLE %s AS %s WHERE false", table, columns);

    assertThat(json(table).findValues("type").subList(0, 16))
        .isEqualTo(json(table + "_view").findValues("type").subList(0, 16));
    assertThat(json(table).path("table_name").asText()).isEqualTo(table);
  }

  @Test
  void showCreateTableMakesTheSameTableAgain() {
    sql(
        """
        CREATE TABLE %s (id BIGINT GENERATED ALWAYS AS IDENTITY, `a b` INT DEFAULT 1 COMMENT 'it\\'s',
          twice INT GENERATED ALWAYS AS (`a b` * 2), CONSTRAINT k PRIMARY KEY (id)) CLUSTER BY (`a b`)
        TBLPROPERTIES (delta.columnMapping.mode = 'name', delta.feature.allowColumnDefaults = 'supported')
        """,
        table);
    String statement = sql("SHOW CREATE TABLE %s", table).get(0);
    sql("DROP TABLE %s", table);
    sql(statement);

    assertThat(statement)
        .contains("AS IDENTITY", "DEFAULT 1", "AS (`a b` * 2)", "PRIMARY KEY (`id`)");
    assertThat(sql("SHOW CREATE TABLE %s", table)).containsExactly(statement);
    assertThat(sql("DESCRIBE %s", table)).endsWith("# col_name|data_type|comment", "a b|int|it's");
  }

  @Test
  void aDeclaredKeyIsInTheInformationSchemaAndIsNotNull() throws IOException {
    sql("CREATE TABLE %s (a INT, B INT, CONSTRAINT Both PRIMARY KEY (b, a))", table);

    assertThat(key()).containsExactly("both|B", "both|a");
    assertThat(json(table).findValuesAsText("nullable")).containsExactly("false", "false");
    sql("ALTER TABLE %s DROP CONSTRAINT both", table);
    assertThat(key()).isEmpty();
  }

  @Test
  void aKeyFollowsItsColumn() {
    sql(
        "CREATE TABLE %s (a INT PRIMARY KEY, b INT) TBLPROPERTIES (delta.columnMapping.mode = 'name')",
        table);
    sql("ALTER TABLE %s RENAME COLUMN a TO c", table);

    assertThat(key()).containsExactly(table + "_pk|c");
    assertFails("ALTER TABLE " + table + " DROP COLUMN c", "INVALID_PARAMETER_VALUE", "22023");
  }

  @Test
  void aKeyCanBeAddedOnceToColumnsThatAreNotNull() {
    sql("CREATE TABLE %s (a INT NOT NULL, b INT)", table);
    String add = "ALTER TABLE " + table + " ADD CONSTRAINT k PRIMARY KEY ";

    assertFails(add + "(b)", "INVALID_PARAMETER_VALUE", "22023");
    assertFails(add + "(c)", "UNRESOLVED_COLUMN", "42703");
    sql(add + "(A) RELY");
    assertFails(add + "(a)", "CONSTRAINT_ALREADY_EXISTS", "42710");
    assertThat(key()).containsExactly("k|a");
    sql("ALTER TABLE %s DROP PRIMARY KEY", table);
    assertThat(key()).isEmpty();
  }

  @Test
  void aColumnBecomesNotNullOnlyIfItHoldsNoNull() throws IOException {
    sql("CREATE TABLE %s AS SELECT 1 a, int(NULL) b", table);

    sql("ALTER TABLE %s ALTER COLUMN A SET NOT NULL", table);
    assertFails(
        "ALTER TABLE " + table + " ALTER b SET NOT NULL", "DELTA_NEW_NOT_NULL_VIOLATION", "23512");

    assertThat(json(table).findValuesAsText("nullable")).containsExactly("false", "true");
    assertFails(
        "INSERT INTO " + table + " VALUES (NULL, 1)",
        "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
        "23502");
  }

  private List<String> key() {
    return sql(
        """
        SELECT constraint_name, column_name
        FROM main.information_schema.table_constraints c
        JOIN main.information_schema.key_column_usage k
          USING (constraint_catalog, constraint_schema, constraint_name, table_name)
        WHERE constraint_type = 'PRIMARY KEY' AND table_name = '%s' ORDER BY ordinal_position
        """,
        table);
  }

  private static JsonNode json(String name) throws IOException {
    return new ObjectMapper()
        .readTree(WAREHOUSE.sql("DESCRIBE TABLE EXTENDED " + name + " AS JSON").get(0).get(0));
  }
}
