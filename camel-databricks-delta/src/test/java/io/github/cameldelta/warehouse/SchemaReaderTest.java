package io.github.cameldelta.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.table.TableSchema;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaReaderTest {

  @Test
  void plainDescribeEndsItsColumnsAtTheFirstSection() {
    TableSchema schema =
        SchemaReader.fromRows(
            List.of(
                List.of("# of items", "int", ""),
                List.of("price", "decimal(9,2)", "a comment"),
                List.of("# Partition Information", "", ""),
                List.of("# col_name", "data_type", "comment"),
                List.of("Table Properties", "[a=b,delta.columnMapping.mode=name]", "")));

    assertThat(schema.columns())
        .map(c -> c.name() + " " + c.type().sql())
        .containsExactly("# of items INT", "price DECIMAL(9,2)");
    assertThat(schema.hasColumnMapping()).isTrue();
  }

  @Test
  void theJsonFormGivesNullabilityAndCollation() {
    TableSchema schema =
        SchemaReader.fromJson(
            """
            {"columns": [
              {"name": "a", "type": {"name": "string", "collation": "UTF8_BINARY"}, "nullable": false},
              {"name": "b", "type": {"name": "string", "collation": "UTF8_LCASE"}},
              {"name": "c", "type": {"name": "varchar", "length": 3}}]}
            """);

    assertThat(schema.columns())
        .map(c -> c.type().sql() + (c.nullable() ? "" : " NOT NULL"))
        .containsExactly("STRING NOT NULL", "STRING COLLATE UTF8_LCASE", "VARCHAR(3)");
    assertThat(schema.hasColumnMapping()).isFalse();
  }
}
