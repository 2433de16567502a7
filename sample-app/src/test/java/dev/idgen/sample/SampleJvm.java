package dev.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Http;
import dev.idgen.servers.Programs;
import dev.idgen.servers.QuickStart;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged sample in a JVM of its own. */
final class SampleJvm extends Server {
  private static List<String> sharingClasses;

  private final List<String> options;
  private final List<String> arguments;

  SampleJvm(Map<String, String> variables, String... arguments) {
    this(sharingClasses(), variables, arguments);
  }

  private SampleJvm(List<String> options, Map<String, String> variables, String... arguments) {
    this.options = options;
    this.arguments = List.of(arguments);
    environment.putAll(variables);
    launch();
  }

  private static synchronized List<String> sharingClasses() {
    if (sharingClasses == null) {
      sharingClasses = rehearse();
    }
    return sharingClasses;
  }

  private static List<String> rehearse() {
    try (Redis redis = Redis.started()) {
      return QuickStart.sharingClassesOf(
          options ->
              new SampleJvm(
                  options,
                  Map.of(),
                  "--spring.profiles.active=redis",
                  "--spring.data.redis.host=127.0.0.1",
                  "--spring.data.redis.port=" + redis.port));
    }
  }

  static JsonNode json(HttpResponse<String> response, int status) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return JsonMapper.shared().readTree(response.body());
  }

  String url(String path) {
    return "http://127.0.0.1:" + port + path;
  }

  JsonNode get(String path) {
    return json(Http.get(url(path)), 200);
  }

  String order() {
    return json(Http.post(url("/orders"), "{\"item\": \"tea\"}"), 201).get("id").stringValue();
  }

  @Override
  protected List<String> command() {
    List<String> command = new ArrayList<>(List.of(Programs.java(), "-Xmx400m"));
    command.addAll(options);
    command.addAll(List.of("-jar", System.getProperty("sample.jar")));
    command.addAll(List.of("--server.address=127.0.0.1", "--server.port=" + port));
    command.addAll(arguments);
    return command;
  }

  @Override
  protected boolean isReady() {
    return Http.get(url("/actuator/health/readiness")).statusCode() == 200;
  }
}
