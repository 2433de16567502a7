package dev.idgen.store.kubernetes;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.store.kubernetes.internal.ApiServer;
import dev.idgen.store.kubernetes.internal.ApiServer.Answer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One Lease object for each record, with the value in an annotation. An update carries the resource
 * version and the UID that were read, so it fails on an object that was changed or deleted.
 */
final class KubernetesLeaseStore implements LeaseStore {
  private static final String API = "coordination.k8s.io/v1";
  private static final String NAMESPACE_LABEL = "idgen.dev/namespace";
  private static final String VALUE = "idgen.dev/record";
  private static final int PAGE_SIZE = 250;
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;

  private final ApiServer server;
  private final String namespace;
  private final String prefix;

  KubernetesLeaseStore(ApiServer server, String namespace) {
    if (!namespace.matches("[a-z0-9]([a-z0-9-]*[a-z0-9])?")) {
      throw new IdConfigurationException(
          "The lease namespace is "
              + Messages.quote(namespace)
              + ", but Kubernetes allows only letters, digits and inner hyphens.",
          "Change idgen.lease.namespace.");
    }
    this.server = server;
    this.namespace = namespace;
    this.prefix = "idgen-" + namespace + "-";
  }

  @Override
  public String name() {
    return "kubernetes";
  }

  @Override
  public Map<String, String> list() throws IOException, InterruptedException {
    Map<String, String> records = new HashMap<>();
    HttpUrl.Builder url =
        leases()
            .addQueryParameter("labelSelector", NAMESPACE_LABEL + "=" + namespace)
            .addQueryParameter("limit", Integer.toString(PAGE_SIZE));
    String nextPage;
    do {
      JsonObject page = objectOf(server.send("GET", url, null));
      for (JsonElement item : page.getAsJsonArray("items")) {
        JsonObject lease = item.getAsJsonObject();
        records.put(text(metadata(lease), "name").replaceFirst("^" + prefix, ""), valueOf(lease));
      }
      nextPage = text(metadata(page), "continue");
      url.setQueryParameter("continue", nextPage);
    } while (!nextPage.isEmpty());
    return records;
  }

  @Override
  public @Nullable String read(String key) throws IOException, InterruptedException {
    JsonObject lease = get(key);
    return lease == null ? null : valueOf(lease);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws IOException, InterruptedException {
    JsonObject lease = expected == null ? newLease(key) : get(key);
    if (lease == null || (expected != null && !expected.equals(valueOf(lease)))) {
      return false;
    }
    annotations(lease).addProperty(VALUE, value);
    Answer answer =
        expected == null
            ? server.send("POST", leases(), lease)
            : server.send("PUT", leases().addPathSegment(prefix + key), lease);
    return answer.status() != CONFLICT && value.equals(valueOf(objectOf(answer)));
  }

  @Override
  public void disconnect() {
    server.disconnect();
  }

  private HttpUrl.Builder leases() throws IOException {
    return server.url("apis/" + API, "leases");
  }

  private @Nullable JsonObject get(String key) throws IOException, InterruptedException {
    Answer answer = server.send("GET", leases().addPathSegment(prefix + key), null);
    return answer.status() == NOT_FOUND ? null : objectOf(answer);
  }

  private JsonObject newLease(String key) {
    JsonObject lease = new JsonObject();
    lease.addProperty("apiVersion", API);
    lease.addProperty("kind", "Lease");
    metadata(lease).addProperty("name", prefix + key);
    child(metadata(lease), "labels").addProperty(NAMESPACE_LABEL, namespace);
    return lease;
  }

  private static String valueOf(JsonObject lease) {
    return text(annotations(lease), VALUE);
  }

  private static JsonObject annotations(JsonObject lease) {
    return child(metadata(lease), "annotations");
  }

  private static JsonObject metadata(JsonObject object) {
    return child(object, "metadata");
  }

  /** Returns a nested object, which is added if it is missing. */
  private static JsonObject child(JsonObject parent, String name) {
    if (!parent.has(name)) {
      parent.add(name, new JsonObject());
    }
    return parent.getAsJsonObject(name);
  }

  private static String text(JsonObject object, String name) {
    return object.has(name) ? object.get(name).getAsString() : "";
  }

  private static JsonObject objectOf(Answer answer) throws IOException {
    if (answer.status() == FORBIDDEN) {
      throw new IdUnavailableException(
          answer.describe() + ".",
          "Allow the pod's service account to get, list, create and update leases in"
              + " coordination.k8s.io, or name another store with idgen.lease.store.",
          new IOException(answer.describe()));
    }
    return answer.object();
  }
}
