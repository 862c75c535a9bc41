package example;

import java.util.List;
import io.github.cameldelta.local.LocalWarehouse;
import org.junit.jupiter.api.extension.RegisterExtension;
import io.github.cameldelta.local.Fault;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.BeforeEach;
import java.util.Map;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.test.junit5.CamelTestSupport;

class OrdersRouteTest extends CamelTestSupport {
  @RegisterExtension static final LocalWarehouse warehouse = LocalWarehouse.shared();

  @Override
  protected RouteBuilder createRouteBuilder() {
    warehouse.configure(context);
    return new RouteBuilder() {
      @Override
      public void configure() {
        from("direct:orders").to("databricks-delta:main.default.orders?retryInitialDelay=0");
      }
    };
  }

  @BeforeEach
  void createTable() {
    warehouse.sql("CREATE OR REPLACE TABLE orders (id BIGINT, item STRING)");
  }

  @Test
  void singleOrdersShareOneCopy() {
    template.sendBody("direct:orders", Map.of("id", 1, "item", "tea"));
    template.sendBody("direct:orders", Map.of("id", 2, "item", "jam"));
    warehouse.flush(context);

    assertThat(warehouse.rows("orders"))
        .containsExactlyInAnyOrder(Map.of("id", "1", "item", "tea"), Map.of("id", "2", "item", "jam"));
    assertThat(warehouse.statements()).filteredOn(sql -> sql.startsWith("COPY")).hasSize(1);
  }

  @Test
  void aLostReplyDoublesNothing() {
    Fault lost = warehouse.faults().onStatement("COPY INTO").commitAndLoseReply();
    template.sendBody("direct:orders", List.of(Map.of("id", 1, "item", "tea")));

    assertThat(lost.hits()).isEqualTo(1);
    assertThat(warehouse.rows("orders")).hasSize(1);
    assertThat(warehouse.statements()).filteredOn(sql -> sql.startsWith("COPY")).hasSize(2);
  }

  @Test
  void theEngineIsNotOnTheClassPath() {
    for (String type : List.of("org.apache.spark.SparkContext", "scala.Option", "org.apache.hadoop.fs.Path")) {
      assertThatThrownBy(() -> Class.forName(type)).hasMessage(type);
    }
  }
}
