package io.github.cameldelta.local.server.s3;

import io.github.cameldelta.local.server.http.Exchange;
import io.github.cameldelta.local.server.store.Uploads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Multipart uploads. Those in progress do not outlive the process. */
final class MultipartCalls {
  private static final long MIN_PART_BYTES = 5 << 20;
  private static final int MAX_PARTS = 10_000;

  private final Uploads uploads;
  private final Map<String, Upload> inProgress = new ConcurrentHashMap<>();

  private record Upload(String id, S3Object object, Map<Integer, Part> parts) {}

  private record Part(Uploads.Draft draft, String etag) {}

  MultipartCalls(Uploads uploads) {
    this.uploads = uploads;
  }

  void create(Exchange exchange, S3Object object) throws IOException {
    String id = UUID.randomUUID().toString();
    inProgress.put(id, new Upload(id, object, new ConcurrentHashMap<>()));
    reply("InitiateMultipartUploadResult", object).add("UploadId", id).send(exchange, 200);
  }

  void putPart(Exchange exchange, S3Object object) throws IOException {
    Upload upload = upload(exchange, object);
    int number = partNumber(exchange.query().getOrDefault("partNumber", ""));
    Uploads.Draft draft = Payload.receive(exchange, uploads);
    var part = new Part(draft, Digests.etag(draft.file()));
    Part replaced = upload.parts().put(number, part);
    if (replaced != null) {
      replaced.draft().close();
    }
    exchange.setHeader("ETag", part.etag());
    exchange.reply(200);
  }

  void complete(Exchange exchange, S3Object object) throws IOException {
    Upload upload = upload(exchange, object);
    List<Path> parts = chosenParts(upload, partElements(exchange));
    try (Uploads.Draft whole = uploads.join(parts)) {
      String etag = Digests.etag(whole.file());
      new ObjectCalls(uploads).publish(exchange, whole, object);
      forget(upload);
      reply("CompleteMultipartUploadResult", object).add("ETag", etag).send(exchange, 200);
    }
  }

  void abort(Exchange exchange, S3Object object) throws IOException {
    forget(upload(exchange, object));
    exchange.reply(204);
  }

  private static List<Path> chosenParts(Upload upload, NodeList elements) throws IOException {
    var files = new ArrayList<Path>();
    int previous = 0;
    for (int i = 0; i < elements.getLength(); i++) {
      var element = (Element) elements.item(i);
      int number = partNumber(text(element, "PartNumber"));
      Part part = upload.parts().get(number);
      if (number <= previous) {
        throw new S3Error(400, "InvalidPartOrder", "List the parts in ascending order.");
      }
      if (part == null || !unquoted(part.etag()).equals(unquoted(text(element, "ETag")))) {
        throw new S3Error(
            400, "InvalidPart", "No part " + number + " with that ETag was uploaded.");
      }
      if (i + 1 < elements.getLength() && Files.size(part.draft().file()) < MIN_PART_BYTES) {
        throw new S3Error(400, "EntityTooSmall", "Every part but the last needs at least 5 MiB.");
      }
      files.add(part.draft().file());
      previous = number;
    }
    return files;
  }

  private static NodeList partElements(Exchange exchange) throws IOException {
    try {
      var factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      var body = new ByteArrayInputStream(exchange.body().readAllBytes());
      NodeList parts = factory.newDocumentBuilder().parse(body).getElementsByTagName("Part");
      if (parts.getLength() == 0) {
        throw new S3Error(400, "MalformedXML", "List at least one part.");
      }
      return parts;
    } catch (ParserConfigurationException | SAXException e) {
      throw new S3Error(400, "MalformedXML", "Cannot read the list of parts: " + e.getMessage());
    }
  }

  private Upload upload(Exchange exchange, S3Object object) throws S3Error {
    Upload upload = inProgress.get(exchange.query().getOrDefault("uploadId", ""));
    if (upload == null || !upload.object().equals(object)) {
      throw new S3Error(404, "NoSuchUpload", "The upload is unknown, completed or aborted.");
    }
    return upload;
  }

  private void forget(Upload upload) throws IOException {
    inProgress.remove(upload.id());
    for (Part part : upload.parts().values()) {
      part.draft().close();
    }
  }

  private static int partNumber(String text) throws S3Error {
    if (!text.matches("[1-9]\\d{0,4}") || Integer.parseInt(text) > MAX_PARTS) {
      throw S3Error.invalidArgument("A part number is from 1 to " + MAX_PARTS + ".");
    }
    return Integer.parseInt(text);
  }

  private static String text(Element parent, String child) {
    NodeList matches = parent.getElementsByTagName(child);
    return matches.getLength() == 0 ? "" : matches.item(0).getTextContent();
  }

  private static String unquoted(String etag) {
    return etag.replace("\"", "");
  }

  private static Xml reply(String name, S3Object object) {
    return new Xml(name).add("Bucket", object.bucket()).add("Key", object.key());
  }
}
