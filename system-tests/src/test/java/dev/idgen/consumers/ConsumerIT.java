package dev.idgen.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Programs;
import dev.idgen.servers.Redis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds and tests each application of src/consumers against this build's jars. */
@Execution(ExecutionMode.CONCURRENT)
class ConsumerIT {
  /** Narrows a run to a module, or to one such as {@code shop:boot3}, and leaves out Java 25. */
  private static final String SELECTED = System.getProperty("consumer", "");

  /** These run again on Java 25, with virtual threads. */
  private static final List<String> WEB_APPLICATIONS = List.of("shop", "reactive");

  @TempDir static Path repository;
  @TempDir Path project;
  @AutoClose private Redis redis;
  @AutoClose private Mongo mongo;
  @AutoClose private Postgres postgres;

  private final List<String> options = new ArrayList<>();

  @BeforeAll
  static void stageTheJars() throws IOException {
    StagingRepository.create(repository);
  }

  static Stream<Consumer> consumers() throws XPathExpressionException {
    return Consumer.all().stream()
        .filter(each -> List.of("", each.module(), each.toString()).contains(SELECTED));
  }

  @ParameterizedTest
  @MethodSource("consumers")
  void passesItsTests(Consumer consumer) throws Exception {
    consumer.copyTo(project);
    options.addAll(List.of("-P" + consumer.line(), "-pl", consumer.module()));
    options.add("-Derrorprone.version=" + System.getProperty("errorprone.version"));
    if (isLintedElsewhere(consumer)) {
      options.add("-P!lint");
    }
    startServersNamedBy(consumer);
    boolean isShop = consumer.module().equals("shop");

    Maven maven = new Maven(project, repository);
    test(maven, "package");
    if (isShop) {
      PackagedShop.servesAfterAotProcessing(maven);
    }

    if (SELECTED.isEmpty() && WEB_APPLICATIONS.contains(consumer.module())) {
      Maven onJava25 = maven.onJava(Programs.java25Home());
      test(onJava25, "-Dspring.threads.virtual.enabled=true", "surefire:test");
      if (isShop) {
        PackagedShop.servesOnVirtualThreads(onJava25);
      }
    }
  }

  /** Error Prone sees each source once: on Boot 4, or in the module from which it is copied. */
  private static boolean isLintedElsewhere(Consumer consumer) throws XPathExpressionException {
    return consumer.module().equals("autoconfigure-tests")
        || (consumer.line().equals("boot3")
            && Consumer.all().contains(new Consumer(consumer.module(), "boot4")));
  }

  private void startServersNamedBy(Consumer consumer) throws IOException {
    if (consumer.mentions("test.redis.port")) {
      redis = Redis.started();
      options.add("-Dtest.redis.port=" + redis.port);
    }
    if (consumer.mentions("test.mongo.url")) {
      mongo = new Mongo();
      options.add("-Dtest.mongo.url=" + mongo.url());
    }
    if (consumer.mentions("test.postgres.port")) {
      postgres = Postgres.started();
      options.add("-Dtest.postgres.port=" + postgres.port);
    }
  }

  private void test(Maven maven, String... goals) {
    String output = maven.run(Stream.concat(options.stream(), Stream.of(goals)).toList());
    System.out.println(output);
    assertThat(output)
        .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0\\R");
  }
}
