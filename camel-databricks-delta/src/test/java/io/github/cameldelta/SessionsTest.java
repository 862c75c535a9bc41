package io.github.cameldelta;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.warehouse.Warehouse;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SessionsTest extends WarehouseTestSupport {

  @Test
  void aSessionTakesDriverSettingsAndIsReusedUntilItHasBeenIdle() {
    DatabricksDeltaConfiguration options = component().getConfiguration();
    options.getJdbc().put("timezone", "Asia/Tokyo");
    int others = warehouse.openSessions();

    try (Warehouse pool = new Warehouse(ConnectionOptions.check(context, options, Set.of()))) {
      assertThat(pool.execute("SELECT current_timezone()")).hasToString("[[Asia/Tokyo]]");
      pool.execute("SELECT 1");
      pool.closeSessionsIdleFor(Duration.ofHours(1));
      assertThat(warehouse.openSessions()).isEqualTo(others + 1);

      pool.closeSessionsIdleFor(Duration.ZERO);
      assertThat(warehouse.openSessions()).isEqualTo(others);
    }
  }
}
