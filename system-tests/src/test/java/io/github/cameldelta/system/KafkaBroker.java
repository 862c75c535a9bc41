package io.github.cameldelta.system;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** One real broker, which is its own controller, on loopback. */
final class KafkaBroker implements AutoCloseable {
  private final String address = "127.0.0.1:" + freePort();
  private final KafkaRaftServer server;

  KafkaBroker(Path directory) throws Exception {
    String controller = "127.0.0.1:" + freePort();
    Properties settings = new Properties();
    settings.load(
        new StringReader(
            """
        process.roles=broker,controller
        node.id=1
        listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
        controller.listener.names=CONTROLLER
        controller.quorum.voters=1@%2$s
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=1
        group.initial.rebalance.delay.ms=0
        """
                .formatted(address, controller)));
    settings.setProperty("log.dirs", directory.toString());
    new Formatter()
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(directory.toString())
        .addDirectory(directory.toString())
        .run();
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
    server.startup();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  String address() {
    return address;
  }

  Map<String, Object> clientSettings() {
    return Map.of("bootstrap.servers", address);
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
