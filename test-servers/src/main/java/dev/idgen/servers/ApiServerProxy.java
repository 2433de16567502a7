package dev.idgen.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Forwards requests to a real API server as its administrator, and can make it look overloaded, or
 * newer than any client.
 */
public final class ApiServerProxy implements AutoCloseable {
  public static final String UNKNOWN_FIELD = "\"addedLater\":true";

  private final ControlPlane cluster;
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final List<String> forwardedBodies = new CopyOnWriteArrayList<>();
  private boolean laterRelease;
  private int retryAfterSeconds;
  private long busyUntilNanos = System.nanoTime();
  private int rejected;

  public ApiServerProxy(ControlPlane cluster) throws IOException {
    this.cluster = cluster;
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Adds {@link #UNKNOWN_FIELD} to the metadata and the spec of every object. */
  public synchronized void actAsALaterRelease() {
    laterRelease = true;
  }

  /** Answers 429 for this long, counted from the next request, and says so in Retry-After. */
  public synchronized void throttleFor(int seconds) {
    retryAfterSeconds = seconds;
    rejected = 0;
  }

  /** Returns how many requests were answered with 429. */
  public synchronized int rejected() {
    return rejected;
  }

  public List<String> forwardedBodies() {
    return List.copyOf(forwardedBodies);
  }

  private synchronized void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (rejected == 0) {
      busyUntilNanos = System.nanoTime() + SECONDS.toNanos(retryAfterSeconds);
    }
    if (System.nanoTime() - busyUntilNanos < 0) {
      rejected++;
      exchange.getResponseHeaders().set("Retry-After", Integer.toString(retryAfterSeconds));
      reply(exchange, 429, "Too many requests, please try again later.\n");
      return;
    }
    forwardedBodies.add(body);
    HttpResponse<String> response =
        cluster.send(exchange.getRequestMethod(), exchange.getRequestURI().toString(), body);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    reply(
        exchange,
        response.statusCode(),
        laterRelease && response.statusCode() < 300
            ? response
                .body()
                .replaceAll("\"(metadata|spec)\":\\{", "$0" + UNKNOWN_FIELD + ",")
                .replace(UNKNOWN_FIELD + ",}", UNKNOWN_FIELD + "}")
            : response.body());
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
