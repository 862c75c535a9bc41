package io.github.cameldelta.observe;

import io.github.cameldelta.api.TableStatus;
import io.github.cameldelta.api.TableStatus.Count;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Micrometer's meters for each table. Only this class names Micrometer, which is optional. */
final class TableMeters implements Metrics {
  private static final String PREFIX = "camel.databricks.delta.";

  private final CamelContext context;
  private final Queue<Runnable> removals = new ConcurrentLinkedQueue<>();

  /** Micrometer holds what it measures only weakly. */
  private final Queue<Supplier<TableStatus>> measured = new ConcurrentLinkedQueue<>();

  TableMeters(CamelContext context) {
    this.context = context;
  }

  @Override
  public void add(Supplier<TableStatus> table) {
    // Looked for only now, since Camel Main binds its registry after it has made the components.
    MeterRegistry registry = findRegistry();
    if (registry == null) {
      return;
    }
    measured.add(table);
    Tags tags = Tags.of("table", table.get().table(), "workspace", table.get().workspace());
    List<Meter> meters = new ArrayList<>();
    for (Count count : EnumSet.complementOf(EnumSet.of(Count.LOADS, Count.LOAD_MILLIS))) {
      meters.add(
          FunctionCounter.builder(
                  PREFIX + StatusFields.nameOf(count, '.'), table, now -> now.get().count(count))
              .tags(tags)
              .register(registry));
    }
    meters.add(
        FunctionTimer.builder(
                PREFIX + "loads",
                table,
                now -> now.get().count(Count.LOADS),
                now -> now.get().count(Count.LOAD_MILLIS),
                TimeUnit.MILLISECONDS)
            .tags(tags)
            .register(registry));
    meters.add(
        Gauge.builder(PREFIX + "pending.rows", table, now -> now.get().pendingRows())
            .tags(tags)
            .register(registry));
    meters.add(
        Gauge.builder(PREFIX + "pending.bytes", table, now -> now.get().pendingBytes())
            .tags(tags)
            .register(registry));
    meters.add(
        TimeGauge.builder(
                PREFIX + "pending.age",
                table,
                TimeUnit.MILLISECONDS,
                now -> now.get().oldestPending().toMillis())
            .tags(tags)
            .register(registry));
    meters.add(
        Gauge.builder(
                PREFIX + "stopped",
                table,
                now -> now.get().state() == TableStatus.State.STOPPED ? 1 : 0)
            .tags(tags)
            .register(registry));
    removals.add(() -> meters.forEach(registry::remove));
  }

  /** The name is the one that camel-micrometer looks for. */
  private @Nullable MeterRegistry findRegistry() {
    MeterRegistry named =
        context.getRegistry().lookupByNameAndType("metricsRegistry", MeterRegistry.class);
    return named != null ? named : context.getRegistry().findSingleByType(MeterRegistry.class);
  }

  @Override
  public void close() {
    removals.forEach(Runnable::run);
    removals.clear();
    measured.clear();
  }
}
