package io.github.cameldelta.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpResponseException;
import com.google.auth.Credentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.NoCredentials;
import com.google.cloud.storage.BucketInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageException;
import com.google.cloud.storage.StorageOptions;
import io.github.cameldelta.staging.StoreErrors.Action;
import io.github.cameldelta.staging.StoreErrors.Answer;
import io.github.cameldelta.warehouse.Secret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.component.google.storage.GoogleCloudStorageComponent;
import org.apache.camel.component.google.storage.GoogleCloudStorageConfiguration;
import org.apache.camel.component.google.storage.GoogleCloudStorageConstants;
import org.apache.camel.component.google.storage.GoogleCloudStorageEndpoint;
import org.apache.camel.component.google.storage.GoogleCloudStorageOperations;
import org.jspecify.annotations.Nullable;

/** Google Cloud Storage, through a private {@code google-storage} endpoint. */
final class GcsStage implements Stage {
  // Only creating a bucket takes a project, but without one the SDK would ask a metadata server.
  private static final String NO_PROJECT = "unset";

  /** What one version of the credentials gives. */
  private record Link(Storage client, PrivateProducer producer) {}

  private final CamelContext context;
  private final StagingLocation location;
  private final GcsSettings settings;
  private final StoreErrors errors;
  private final Rotating<Link> link;

  private GcsStage(CamelContext context, StagingLocation location, GcsSettings settings) {
    this.context = context;
    this.location = location;
    this.settings = settings;
    errors = new StoreErrors(location, "GCS", "bucket", suspects(settings), GcsStage::answerIn);
    link = new Rotating<>(settings.credentials(), this::connect);
  }

  static Stage open(CamelContext context, StagingLocation location, GcsSettings settings) {
    if (settings.client() != null) {
      StoreErrors.userClient("gcsClient", settings.client(), Storage.class);
    }
    return new GcsStage(context, location, settings);
  }

  private Link connect(String json) {
    Storage client =
        settings.client() instanceof Storage own
            ? own
            : options(settings, json).build().getService();
    GoogleCloudStorageConfiguration configuration = new GoogleCloudStorageConfiguration();
    configuration.setBucketName(location.container());
    configuration.setStorageClient(client);
    // Or a typing error would make a new bucket.
    configuration.setAutoCreateBucket(false);
    return new Link(
        client,
        new PrivateProducer(
            new GoogleCloudStorageEndpoint(
                "google-storage://" + location.container(),
                new GoogleCloudStorageComponent(context),
                configuration)));
  }

  /** Whatever it leaves unset, building it looks for by Google's default chain. */
  private static StorageOptions.Builder options(GcsSettings settings, String json) {
    StorageOptions.Builder builder = StorageOptions.http();
    URI endpoint = settings.endpoint();
    if (endpoint != null) {
      builder.setHost(endpoint.toString());
    }
    String project = settings.projectId();
    Credentials credentials = credentials(settings, json);
    if (credentials != null) {
      builder.setCredentials(credentials);
      if (project == null && credentials instanceof ServiceAccountCredentials account) {
        project = account.getProjectId();
      }
      project = Objects.requireNonNullElse(project, NO_PROJECT);
    }
    return project == null ? builder : builder.setProjectId(project);
  }

  /** Null for Google's default chain. */
  static @Nullable Credentials credentials(GcsSettings settings, String json) {
    Secret given = settings.credentials();
    if (given == null) {
      // An emulator at a plain address gets no token, which anyone on the way could use.
      URI endpoint = settings.endpoint();
      return endpoint != null && endpoint.getScheme().equals("http")
          ? NoCredentials.getInstance()
          : null;
    }
    InputStream in = new ByteArrayInputStream(json.getBytes(UTF_8));
    try {
      // Other kinds of credentials can name files and addresses to read, so a URI may not give one.
      return given.option().equals("gcsCredentialsFile")
          ? GoogleCredentials.fromStream(in)
          : ServiceAccountCredentials.fromStream(in);
    } catch (IOException | RuntimeException mayQuoteTheKey) {
      throw new StagingException(
          given.option() + " does not give the JSON of a service account's key",
          StagingException.Kind.REFUSED);
    }
  }

  @Override
  public void put(Path file, String name) {
    errors.attempt(
        Action.PUT,
        () -> {
          Map<String, Object> headers =
              Map.of(
                  GoogleCloudStorageConstants.OBJECT_NAME,
                  location.key(name),
                  // Without it the producer reads the whole file into memory, to measure it.
                  GoogleCloudStorageConstants.CONTENT_LENGTH,
                  Files.size(file));
          // A stream of our own, since the producer leaves a file open if its upload fails.
          try (InputStream content = Files.newInputStream(file)) {
            link.get().producer().send(headers, content);
          }
        });
  }

  @Override
  public void delete(String name) {
    Map<String, Object> headers =
        Map.of(
            GoogleCloudStorageConstants.OBJECT_NAME,
            location.key(name),
            GoogleCloudStorageConstants.OPERATION,
            GoogleCloudStorageOperations.deleteObject);
    errors.attempt(Action.DELETE, () -> link.get().producer().send(headers, null));
  }

  @Override
  public void create() {
    try {
      link.get().client().create(BucketInfo.of(location.container()));
    } catch (RuntimeException e) {
      // A conflict says that it exists. If it is someone else's, the upload will be refused.
      if (!errors.hasStatus(e, 409)) {
        String suspects = "gcsProjectId, and " + suspects(settings);
        throw new StoreErrors(location, "GCS", "", suspects, GcsStage::answerIn)
            .of(Action.CREATE, e);
      }
    }
  }

  private static Optional<Answer> answerIn(Throwable failure) {
    if (failure instanceof StorageException e && e.getCode() > 0) {
      return Optional.of(new Answer(e.getCode(), e.getReason()));
    }
    // From the token service.
    return failure instanceof HttpResponseException e
        ? Optional.of(new Answer(e.getStatusCode(), null))
        : Optional.empty();
  }

  private static String suspects(GcsSettings settings) {
    if (settings.credentials() != null) {
      return settings.credentials().option() + " and its role on the bucket";
    }
    return settings.client() != null
        ? "gcsClient"
        : "the identity that Google's default chain finds, or set gcsCredentialsFile";
  }

  @Override
  public void close() {
    // Google's HTTP client keeps no threads or connections of its own, and nor does the endpoint.
  }
}
