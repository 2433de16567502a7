package dev.idgen.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.idgen.servers.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands between the browser and the sample, and can delay requests, answer 502 or stop. */
final class ReverseProxy implements AutoCloseable {
  /** Each request that has been passed on and answered, such as {@code POST /orders}. */
  final List<String> answered = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final SampleJvm app;
  private final HttpServer server;
  private volatile String held;
  private volatile boolean badGateway;

  ReverseProxy(SampleJvm app) throws IOException {
    this.app = app;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  /** Makes requests whose URL contains the text wait for {@link #release}. */
  void hold(String text) {
    held = text;
  }

  void release() {
    released.complete(null);
  }

  void answerBadGateway() {
    badGateway = true;
  }

  private void handle(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString();
    if (badGateway) {
      reply(exchange, 502, "text/html", "<h1>Bad Gateway</h1>");
      return;
    }
    if (held != null && target.contains(held)) {
      released.join();
    }
    HttpResponse<String> response =
        exchange.getRequestMethod().equals("POST")
            ? Http.post(
                app.url(target), new String(exchange.getRequestBody().readAllBytes(), UTF_8))
            : Http.get(app.url(target));
    String type = response.headers().firstValue("Content-Type").orElse("text/plain");
    try {
      reply(exchange, response.statusCode(), type, response.body());
    } finally {
      answered.add(exchange.getRequestMethod() + " " + target);
    }
  }

  private static void reply(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    release();
    server.stop(0);
    threads.shutdown();
  }
}
