package dev.idgen.servers;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A Kubernetes API server with RBAC, its etcd and its controller manager. There is no kubelet. */
public final class ControlPlane extends Server {
  private static final String INSTALL =
      "conda-forge's kubernetes-server, and put its bin on TEST_SERVERS_PATH";
  private static final String ADMIN_TOKEN = "admin-token";

  private final String program = Programs.find("kube-apiserver", INSTALL);
  private final Etcd etcd = new Etcd();
  private final HttpClient admin;
  private final Server controllers;

  public ControlPlane() throws IOException, GeneralSecurityException {
    Programs.run(
        new ProcessBuilder(
                Programs.find("openssl", "Debian's openssl"),
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-keyout",
                "key.pem",
                "-out",
                "cert.pem",
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:127.0.0.1")
            .directory(directory.toFile()));
    write("tokens.csv", ADMIN_TOKEN + ",admin,1,system:masters\n");
    admin = HttpClient.newBuilder().sslContext(trustingOwnCertificate()).build();
    start();
    List<String> command =
        List.of(
            Programs.find("kube-controller-manager", INSTALL),
            "--kubeconfig=" + kubeconfig(ADMIN_TOKEN),
            "--bind-address=127.0.0.1",
            "--secure-port=0",
            "--leader-elect=false",
            "--controllers=statefulset,deployment,replicaset,serviceaccount,garbagecollector");
    controllers =
        new Server() {
          @Override
          protected List<String> command() {
            return command;
          }

          @Override
          protected boolean isReady() {
            return send("GET", "/api/v1/namespaces/default/serviceaccounts/default", "")
                    .statusCode()
                == 200;
          }
        };
    controllers.start();
  }

  /** Returns a client's configuration for this server. */
  public Path kubeconfig(String token) {
    return write(
        "kubeconfig-" + token.hashCode(),
        """
        apiVersion: v1
        kind: Config
        current-context: test
        contexts: [{name: test, context: {cluster: test, user: test}}]
        clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: "%s"}}]
        users: [{name: test, user: {token: "%s"}}]
        """
            .formatted(port, directory.resolve("cert.pem"), token));
  }

  /** Creates every object of a manifest in the namespace "default", refusing unknown fields. */
  public void apply(Path manifest) throws IOException {
    for (String object : Files.readString(manifest).split("(?m)^---$", -1)) {
      String version = field(object, "apiVersion");
      String path =
          (version.equals("v1") ? "/api/" : "/apis/")
              + version
              + "/namespaces/default/"
              + field(object, "kind").toLowerCase(Locale.ROOT)
              + "s?fieldValidation=Strict";
      HttpResponse<String> response = send("POST", path, object);
      if (response.statusCode() != 201) {
        throw new IllegalStateException(manifest + ": " + response.body());
      }
    }
  }

  /** Returns a token of a service account in the namespace "default". */
  public String tokenOf(String serviceAccount) {
    return send(
            "POST",
            "/api/v1/namespaces/default/serviceaccounts/" + serviceAccount + "/token",
            "spec: {}")
        .body()
        .replaceAll("(?s).*\"token\": ?\"([^\"]+)\".*", "$1");
  }

  /** Sends a request with a YAML body, as the administrator. */
  public HttpResponse<String> send(String method, String path, String body) {
    return Http.send(
        admin,
        HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + path))
            .header("Authorization", "Bearer " + ADMIN_TOKEN)
            .header("Content-Type", "application/yaml")
            .method(method, HttpRequest.BodyPublishers.ofString(body)));
  }

  private static String field(String object, String name) {
    return object
        .lines()
        .filter(line -> line.startsWith(name + ": "))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 2);
  }

  private SSLContext trustingOwnCertificate() throws IOException, GeneralSecurityException {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (InputStream certificate = Files.newInputStream(directory.resolve("cert.pem"))) {
      trusted.setCertificateEntry(
          "test", CertificateFactory.getInstance("X.509").generateCertificate(certificate));
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  @Override
  protected List<String> command() {
    return List.of(
        program,
        "--etcd-servers=" + etcd.url(),
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--secure-port=" + port,
        "--endpoint-reconciler-type=none",
        "--tls-cert-file=cert.pem",
        "--tls-private-key-file=key.pem",
        "--token-auth-file=tokens.csv",
        "--authorization-mode=RBAC",
        "--service-account-key-file=key.pem",
        "--service-account-signing-key-file=key.pem",
        "--service-account-issuer=test",
        "--service-cluster-ip-range=10.96.0.0/24");
  }

  @Override
  protected boolean isReady() {
    return send("GET", "/readyz", "").statusCode() == 200;
  }

  @Override
  public void close() {
    controllers.close();
    super.close();
    etcd.close();
  }
}
