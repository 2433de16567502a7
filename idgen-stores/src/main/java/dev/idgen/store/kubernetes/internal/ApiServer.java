package dev.idgen.store.kubernetes.internal;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.idgen.IdUnavailableException;
import dev.idgen.store.internal.Timeouts;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.openapi.auth.ApiKeyAuth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * One Kubernetes namespace on the API server, reached with the address, TLS settings and
 * credentials of the application's client.
 *
 * <p>Objects stay plain JSON. The client's model classes reject a field that a later release of
 * Kubernetes has added, and its generic API does not expose the {@code Retry-After} header.
 */
public final class ApiServer {
  private static final System.Logger LOG = System.getLogger("dev.idgen.lease");
  private static final Path NAMESPACE_FILE =
      Path.of("/var/run/secrets/kubernetes.io/serviceaccount/namespace");
  private static final MediaType JSON = MediaType.get("application/json");
  private static final int TOO_MANY_REQUESTS = 429;

  /** Less than startup waits for one call, so that the server's own message is what is reported. */
  private static final long MAX_THROTTLED_NANOS = SECONDS.toNanos(15);

  /** An HTTP status and its body. */
  public record Answer(int status, String body) {
    /** Returns the object, or throws with the server's message if the request failed. */
    public JsonObject object() throws IOException {
      if (status / 100 != 2) {
        throw new IOException(describe());
      }
      return JsonParser.parseString(body).getAsJsonObject();
    }

    /** A failure's body is a Status object, or plain text. */
    public String describe() {
      String message = body.strip();
      try {
        if (JsonParser.parseString(body) instanceof JsonObject object && object.has("message")) {
          message = object.get("message").getAsString();
        }
      } catch (JsonParseException e) {
        // The text is the message.
      }
      return "The API server answered " + status + ": " + message;
    }
  }

  private final ApiClient application;
  private final OkHttpClient http;
  private final String configuredNamespace;

  /** Shared by all requests, so that a concurrent one respects {@code Retry-After} too. */
  private volatile long notBeforeNanos = System.nanoTime();

  /** If {@code namespace} is blank, that of the pod's service account is used. */
  public ApiServer(ApiClient application, String namespace) {
    this.application = application;
    this.configuredNamespace = namespace.strip();
    // The application's client has no read timeout. Under HTTP/1.1, a call that times out closes
    // its connection.
    this.http =
        application
            .getHttpClient()
            .newBuilder()
            .callTimeout(Timeouts.RESPONSE)
            .protocols(List.of(Protocol.HTTP_1_1))
            .connectionPool(new ConnectionPool())
            .build();
  }

  /**
   * Returns whether a StatefulSet owns a pod. The permission is optional, so a failure is empty.
   */
  public Optional<Boolean> isInStatefulSet(String podName) {
    try {
      JsonObject pod = send("GET", url("api/v1", "pods").addPathSegment(podName), null).object();
      if (pod.getAsJsonObject("metadata").get("ownerReferences") instanceof JsonArray owners) {
        for (JsonElement owner : owners) {
          if (owner.getAsJsonObject().get("kind").getAsString().equals("StatefulSet")) {
            return Optional.of(true);
          }
        }
      }
      return Optional.of(false);
    } catch (IOException | RuntimeException e) {
      LOG.log(System.Logger.Level.DEBUG, "Could not read this pod from the API server", e);
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } finally {
      disconnect();
    }
  }

  /** Returns the URL of a kind of resource in this namespace. */
  public HttpUrl.Builder url(String api, String plural) throws IOException {
    return HttpUrl.get(application.getBasePath())
        .newBuilder()
        .addPathSegments(api + "/namespaces")
        .addPathSegment(namespace())
        .addPathSegment(plural);
  }

  /** Sends a request, and sends it again after the pause that a throttling server asks for. */
  public Answer send(String method, HttpUrl.Builder url, @Nullable JsonObject body)
      throws IOException, InterruptedException {
    long deadlineNanos = System.nanoTime() + MAX_THROTTLED_NANOS;
    while (true) {
      NANOSECONDS.sleep(notBeforeNanos - System.nanoTime());
      try (Response response = http.newCall(request(method, url, body)).execute()) {
        Answer answer = new Answer(response.code(), requireNonNull(response.body()).string());
        if (answer.status != TOO_MANY_REQUESTS) {
          return answer;
        }
        notBeforeNanos =
            System.nanoTime() + Math.min(retryAfterNanos(response), MAX_THROTTLED_NANOS);
        if (notBeforeNanos - deadlineNanos > 0) {
          return answer;
        }
      }
    }
  }

  public void disconnect() {
    http.connectionPool().evictAll();
  }

  private Request request(String method, HttpUrl.Builder url, @Nullable JsonObject body) {
    Request.Builder request =
        new Request.Builder()
            .url(url.build())
            .header("Accept", JSON.toString())
            .header("User-Agent", "idgen")
            .method(method, body == null ? null : RequestBody.create(body.toString(), JSON));
    // Other kinds of credentials are part of the HTTP client.
    if (application.getAuthentication("BearerToken") instanceof ApiKeyAuth token
        && token.getApiKey() != null) {
      String prefix = token.getApiKeyPrefix() == null ? "" : token.getApiKeyPrefix() + " ";
      request.header("Authorization", prefix + token.getApiKey());
    }
    return request.build();
  }

  private static long retryAfterNanos(Response response) {
    String seconds = response.header("Retry-After");
    return SECONDS.toNanos(
        seconds != null && seconds.matches("[1-9]\\d{0,8}") ? Long.parseLong(seconds) : 1);
  }

  private String namespace() throws IOException {
    if (!configuredNamespace.isEmpty()) {
      return configuredNamespace;
    }
    if (!Files.exists(NAMESPACE_FILE)) {
      throw new IdUnavailableException(
          "This pod's Kubernetes namespace is not known.",
          "Set POD_NAMESPACE or spring.cloud.kubernetes.client.namespace.");
    }
    return Files.readString(NAMESPACE_FILE).strip();
  }
}
