package dev.idgen.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.idgen.faults.SharedLibraries;
import dev.idgen.servers.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A {@link NodeApp} in a JVM of its own. */
final class Node extends Server {
  static final String INSERTED = "Inserted a batch";

  private final List<String> command = new ArrayList<>();

  Node(String name, Release release, List<String> settings) {
    command.addAll(SharedLibraries.java(release.classPath()));
    command.add(NodeApp.class.getName());
    settings.forEach(setting -> command.add("--" + setting));
    environment.put("POD_NAME", name);
  }

  /** Waits for more inserts. The first failed call ends a node's inserts for good. */
  void keepsInserting() {
    long enough = batches() + 10;
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> batches() >= enough || log().contains("Exception in thread \"main\""));
    assertThat(batches()).as(this::log).isGreaterThanOrEqualTo(enough);
  }

  void shutDown() {
    signal("TERM");
    await().atMost(Duration.ofMinutes(1)).until(() -> !isAlive());
  }

  private long batches() {
    return log().lines().filter(INSERTED::equals).count();
  }

  @Override
  protected List<String> command() {
    return command;
  }

  @Override
  protected boolean isReady() {
    return log().contains("Started NodeApp");
  }
}
