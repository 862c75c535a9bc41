package io.github.cameldelta.examples.benchmarks;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** The most heap that any collection has left in use, which bounds what was live. */
final class HeapGauge implements AutoCloseable {
  private static final Set<String> HEAP_POOLS =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .map(MemoryPoolMXBean::getName)
          .collect(Collectors.toUnmodifiableSet());
  private static final List<NotificationEmitter> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans().stream()
          .map(NotificationEmitter.class::cast)
          .toList();

  private final AtomicLong most =
      new AtomicLong(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
  private final NotificationListener listener =
      (notification, unused) -> most.accumulateAndGet(usedAfter(notification), Math::max);

  HeapGauge() {
    COLLECTORS.forEach(collector -> collector.addNotificationListener(listener, null, null));
  }

  private static long usedAfter(Notification collection) {
    return GarbageCollectionNotificationInfo.from((CompositeData) collection.getUserData())
        .getGcInfo()
        .getMemoryUsageAfterGc()
        .entrySet()
        .stream()
        .filter(pool -> HEAP_POOLS.contains(pool.getKey()))
        .mapToLong(pool -> pool.getValue().getUsed())
        .sum();
  }

  long bytes() {
    return most.get();
  }

  @Override
  public void close() throws ListenerNotFoundException {
    for (NotificationEmitter collector : COLLECTORS) {
      collector.removeNotificationListener(listener);
    }
  }
}
