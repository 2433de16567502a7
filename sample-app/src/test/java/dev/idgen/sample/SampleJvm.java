package dev.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Http;
import dev.idgen.servers.Programs;
import dev.idgen.servers.Server;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged sample in a JVM of its own. */
final class SampleJvm extends Server {
  private final List<String> arguments;

  SampleJvm(Map<String, String> variables, String... arguments) {
    this.arguments = List.of(arguments);
    environment.putAll(variables);
    launch();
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
    return Stream.concat(
            Stream.of(
                Programs.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx400m",
                "-jar",
                System.getProperty("sample.jar"),
                "--server.address=127.0.0.1",
                "--server.port=" + port),
            arguments.stream())
        .toList();
  }

  @Override
  protected boolean isReady() {
    return Http.get(url("/actuator/health/readiness")).statusCode() == 200;
  }
}
