package io.github.cameldelta.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameldelta.local.Fault;
import io.github.cameldelta.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaIT {
  private static final int PARTITIONS = 3;
  private static final int WAVE = 900;

  private final LocalWarehouse warehouse = LocalWarehouse.shared();
  private int sent;

  @TempDir Path directory;

  @AfterEach
  void clearFaults() {
    warehouse.faults().clear();
  }

  @Test
  void eachRecordLoadsOnceThoughAnInstanceIsKilledMidLoad() throws Exception {
    warehouse.sql("CREATE SCHEMA IF NOT EXISTS main.sales");
    warehouse.sql(
        "CREATE TABLE main.sales.orders (id INT, kafka_partition INT, kafka_offset BIGINT)");
    try (KafkaBroker broker = new KafkaBroker(directory.resolve("kafka"));
        Admin admin = Admin.create(broker.clientSettings())) {
      admin.createTopics(List.of(new NewTopic("orders", PARTITIONS, (short) 1))).all().get();
      try (ChildJvm doomed = instance(broker, "doomed");
          ChildJvm survivor = instance(broker, "survivor")) {
        await("both to have partitions")
            .atMost(ChildJvm.PATIENCE)
            .ignoreExceptions()
            .until(() -> membersWithPartitions(admin) == 2);
        Fault refused =
            warehouse
                .faults()
                .onStatement("^MERGE.*/survivor")
                .fail("INSUFFICIENT_PERMISSIONS", "42501");
        produce(broker);
        awaitAllCommitted(admin);

        // Its rows reach the table, and its offsets never reach the broker.
        Fault late = warehouse.faults().onStatement("^MERGE.*/doomed").commitLate();
        produce(broker);
        late.awaitHit();
        doomed.kill();
        late.release();
        produce(broker);
        awaitAllCommitted(admin);

        assertThat(refused.hits()).isOne();
        assertThat(survivor.endsWithin(Duration.ZERO)).isFalse();
      }
    }

    assertThat(warehouse.sql("SELECT id FROM main.sales.orders ORDER BY id"))
        .isEqualTo(IntStream.range(0, sent).mapToObj(id -> List.of("" + id)).toList());
  }

  private ChildJvm instance(KafkaBroker broker, String name) throws IOException {
    return new ChildJvm(
        ChildJvm.brief(warehouse, directory.resolve(name)),
        KafkaInstance.class,
        broker.address(),
        name);
  }

  private void produce(KafkaBroker broker) {
    try (var producer =
        new KafkaProducer<>(
            broker.clientSettings(), new StringSerializer(), new StringSerializer())) {
      for (int end = sent + WAVE; sent < end; sent++) {
        var unused =
            producer.send(
                new ProducerRecord<>("orders", sent % PARTITIONS, null, "{\"id\": " + sent + "}"));
      }
    }
  }

  private static long membersWithPartitions(Admin admin) throws Exception {
    return admin
        .describeConsumerGroups(List.of("loader"))
        .all()
        .get()
        .get("loader")
        .members()
        .stream()
        .filter(member -> !member.assignment().topicPartitions().isEmpty())
        .count();
  }

  private void awaitAllCommitted(Admin admin) {
    await("the offsets of every partition")
        .atMost(ChildJvm.PATIENCE)
        .pollInterval(Duration.ofMillis(500))
        .until(
            () ->
                admin
                        .listConsumerGroupOffsets("loader")
                        .partitionsToOffsetAndMetadata()
                        .get()
                        .values()
                        .stream()
                        .mapToLong(OffsetAndMetadata::offset)
                        .sum()
                    == sent);
  }
}
