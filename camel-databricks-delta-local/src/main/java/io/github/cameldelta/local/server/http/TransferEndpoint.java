package io.github.cameldelta.local.server.http;

import io.github.cameldelta.local.server.command.Transfers;
import io.github.cameldelta.local.server.fault.Rules;
import io.github.cameldelta.local.server.fault.Target;
import io.github.cameldelta.local.server.sql.SqlError;
import io.github.cameldelta.local.server.store.Location;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/** Serves the URLs that PUT, GET and REMOVE give to the driver. A URL is its own credential. */
public record TransferEndpoint(Transfers transfers, Uploads uploads, Rules faults)
    implements Endpoint {

  @Override
  public void handle(Exchange exchange) throws IOException {
    Optional<Transfers.Grant> grant = transfers.find(exchange.method(), exchange.path());
    if (grant.isEmpty()) {
      exchange.replyError(403, "PERMISSION_DENIED", "This URL is unknown or has expired.");
      return;
    }
    Location location = grant.get().location();
    if (grant.get().holder() == Transfers.Holder.DRIVER && !exchange.method().equals("GET")) {
      faults.check(exchange.method().equals("PUT") ? Target.UPLOAD : Target.DELETE, location.uri());
    }
    try {
      switch (exchange.method()) {
        case "PUT" -> put(exchange, grant.get());
        case "GET" -> get(exchange, location);
        default -> delete(exchange, location);
      }
    } catch (NoSuchFileException e) {
      exchange.replyError(404, "NOT_FOUND", "There is no file " + location.uri());
    } catch (SqlError e) {
      exchange.replyError(400, "BAD_REQUEST", e.getMessage());
    }
  }

  private void put(Exchange exchange, Transfers.Grant grant) throws IOException {
    try (Uploads.Draft draft = uploads.receive(exchange.body())) {
      if (uploads.publish(draft, grant.location(), grant.ifPresent())) {
        exchange.reply(200);
      } else {
        exchange.replyError(409, "ALREADY_EXISTS", grant.location().uri() + " already exists.");
      }
    }
  }

  private static void get(Exchange exchange, Location location) throws IOException {
    if (!Files.isRegularFile(location.file())) {
      throw new NoSuchFileException(location.uri());
    }
    try (FileChannel file = FileChannel.open(location.file())) {
      exchange.replyFile(200, file, 0, file.size());
    }
  }

  private void delete(Exchange exchange, Location location) throws IOException {
    if (!uploads.delete(location)) {
      throw new NoSuchFileException(location.uri());
    }
    exchange.reply(204);
  }
}
