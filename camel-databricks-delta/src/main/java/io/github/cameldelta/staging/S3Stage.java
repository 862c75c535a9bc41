package io.github.cameldelta.staging;

import io.github.cameldelta.warehouse.Secret;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.component.aws2.s3.AWS2S3Component;
import org.apache.camel.component.aws2.s3.AWS2S3Configuration;
import org.apache.camel.component.aws2.s3.AWS2S3Constants;
import org.apache.camel.component.aws2.s3.AWS2S3Endpoint;
import org.apache.camel.component.aws2.s3.AWS2S3Operations;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** S3, through a private {@code aws2-s3} endpoint that the application's settings cannot reach. */
final class S3Stage implements Stage {
  private final StagingLocation location;
  private final S3Client client;
  private final AWS2S3Endpoint endpoint;
  private @Nullable Producer producer;

  private S3Stage(CamelContext context, StagingLocation location, S3Client client) {
    this.location = location;
    this.client = client;
    String bucket = location.root().substring(location.root().indexOf("//") + 2);
    AWS2S3Configuration configuration = new AWS2S3Configuration();
    configuration.setBucketName(bucket);
    configuration.setAmazonS3Client(client);
    // Applies only to files past the part size. A single PUT is limited to 5 GB.
    configuration.setMultiPartUpload(true);
    AWS2S3Component component = new AWS2S3Component(context);
    component.setAutowiredEnabled(false);
    component.setHealthCheckProducerEnabled(false);
    endpoint = new AWS2S3Endpoint("aws2-s3://" + bucket, component, configuration);
    endpoint.setAutowiredEnabled(false);
  }

  static Stage open(CamelContext context, StagingLocation location, S3Settings settings) {
    S3ClientBuilder builder = S3Client.builder();
    Secret accessKey = settings.accessKey();
    Secret secretKey = settings.secretKey();
    if (accessKey != null && secretKey != null) {
      builder.credentialsProvider(() -> keys(accessKey, secretKey, settings.sessionToken()));
    }
    if (settings.endpoint() != null) {
      // Other servers seldom have a host name for each bucket, or care about the region.
      builder.endpointOverride(settings.endpoint()).forcePathStyle(true).region(Region.US_EAST_1);
    }
    if (settings.region() != null) {
      builder.region(Region.of(settings.region()));
    }
    try {
      return new S3Stage(context, location, builder.build());
    } catch (SdkClientException e) {
      throw new IllegalArgumentException(
          "Cannot stage in %s: %s. Set s3Region.".formatted(location.root(), firstSentence(e)));
    }
  }

  private static AwsCredentials keys(Secret access, Secret secret, @Nullable Secret session) {
    return session == null
        ? AwsBasicCredentials.create(access.reveal(), secret.reveal())
        : AwsSessionCredentials.create(access.reveal(), secret.reveal(), session.reveal());
  }

  @Override
  public void put(Path file, String name) {
    send("written to", name, message -> message.setBody(file.toFile()));
  }

  @Override
  public void delete(String name) {
    send(
        "deleted from",
        name,
        message -> message.setHeader(AWS2S3Constants.S3_OPERATION, AWS2S3Operations.deleteObject));
  }

  /** On a fresh exchange, since a user's headers could steer the call to another bucket. */
  private void send(String action, String name, Consumer<Message> request) {
    Exchange exchange = endpoint.createExchange();
    exchange.getIn().setHeader(AWS2S3Constants.KEY, (location.path() + "/" + name).substring(1));
    request.accept(exchange.getIn());
    try {
      producer().process(exchange);
    } catch (Exception e) {
      exchange.setException(e);
    }
    if (exchange.getException() != null) {
      throw failure(action, exchange);
    }
  }

  /** Started on first use: starting asks S3 for the bucket, and an outage must not stop a route. */
  private synchronized Producer producer() throws Exception {
    if (producer == null) {
      Producer created = endpoint.createProducer();
      ServiceHelper.startService(endpoint, created);
      producer = created;
    }
    return producer;
  }

  private StagingException failure(String action, Exchange exchange) {
    String what =
        "a file cannot be %s stagingLocation %s: ".formatted(action, location.directory());
    AwsServiceException refusal = exchange.getException(AwsServiceException.class);
    if (refusal == null) {
      return new StagingException(what + firstSentence(exchange.getException()), true);
    }
    int status = refusal.statusCode();
    String code = refusal.awsErrorDetails() == null ? null : refusal.awsErrorDetails().errorCode();
    boolean passing = status >= 500 || status == 429 || "RequestTimeout".equals(code);
    String remedy =
        status == 404
            ? ". Create the bucket, or mend stagingLocation"
            : ". Check s3AccessKey, s3SecretKey, s3Region and the bucket's policy";
    return new StagingException(
        what + "S3 answered " + status + (code == null ? "" : " " + code) + (passing ? "" : remedy),
        passing);
  }

  private static String firstSentence(Exception e) {
    return String.valueOf(e.getMessage()).split("\\. |\\R| from any of", 2)[0];
  }

  @Override
  public synchronized void close() {
    ServiceHelper.stopService(producer, endpoint);
    client.close();
  }
}
