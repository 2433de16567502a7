package dev.idgen.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.manual.Manual;
import dev.idgen.servers.Http;
import dev.idgen.servers.Programs;
import dev.idgen.servers.Server;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the README's command for the sample, in a copy of the project that has not been built. */
class SampleCommandIT {
  private static final class Sample extends Server {
    Sample() {
      String copy = "tar -c --exclude=target --exclude=.git -C .. . | tar -x -C \"$0\"";
      Programs.run("sh", "-c", copy, directory.toString());
      environment.putAll(System.getenv());
      environment.remove("CI");
      environment.remove("MAVEN_PROJECTBASEDIR");
      environment.put("MAVEN_OPTS", Maven.MAVEN_OPTS);
      environment.put("SERVER_ADDRESS", "127.0.0.1");
      environment.put("SERVER_PORT", Integer.toString(port));
    }

    @Override
    protected List<String> command() {
      String line = Manual.block("../README.md", "spring-boot:run").lines().findFirst().get();
      Path bin = Path.of(System.getProperty("maven.home"), "bin");
      return List.of(
          "sh",
          "-c",
          "PATH=\"$0:$PATH\"; " + line + " -B -ntp -Dmaven.repo.local=\"$1\"",
          bin.toString(),
          Maven.USER_REPOSITORY.toString());
    }

    @Override
    protected boolean isReady() {
      return Http.get(url("/actuator/health/readiness")).statusCode() == 200;
    }

    String url(String path) {
      return "http://127.0.0.1:" + port + path;
    }
  }

  @Test
  void theSampleStartsAndCreatesAnOrder() {
    try (Sample sample = new Sample()) {
      sample.start();

      assertThat(Http.post(sample.url("/orders"), "{\"item\": \"tea\"}").body())
          .as(sample::log)
          .containsPattern("\"id\":\"\\d{18,}\"");
    }
  }
}
