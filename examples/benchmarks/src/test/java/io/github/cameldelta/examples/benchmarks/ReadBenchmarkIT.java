package io.github.cameldelta.examples.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameldelta.local.LocalWarehouse;
import io.github.cameldelta.local.Protocol;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks that the benchmark counts right. It says nothing of speed. */
class ReadBenchmarkIT {

  @ParameterizedTest
  @EnumSource
  void everyContenderReadsEveryRowAndTheTableIsDropped(Protocol protocol) throws Exception {
    LocalWarehouse warehouse = LocalWarehouse.shared();
    Workspace workspace =
        Workspace.fromEnvironment(
                Map.of(
                    "DATABRICKS_JDBC_URL",
                    warehouse.jdbcUrl(protocol),
                    "DATABRICKS_TOKEN",
                    warehouse.token()))
            .orElseThrow();

    // Enough rows for several chunks. The harness fails on a wrong count or checksum.
    assertThat(Benchmarks.run(new ReadBenchmark(), workspace, 45_001, 1)).hasSize(3);

    assertThat(warehouse.sql("SHOW TABLES")).isEmpty();
  }
}
