package dev.idgen.servers;

import java.util.ArrayList;
import java.util.List;

/** A MongoDB server. */
public final class Mongo extends Server {
  private final String program =
      Programs.find("mongod", "conda-forge's mongodb, and put its bin on TEST_SERVERS_PATH");

  private final List<String> options;
  private int launches;

  /** Starts a server with further options, such as {@code --replSet=rs}. */
  public Mongo(String... options) {
    this.options = List.of(options);
    start();
  }

  public String url() {
    return "mongodb://127.0.0.1:" + port + "/test";
  }

  @Override
  public void launch() {
    launches++;
    super.launch();
  }

  @Override
  protected List<String> command() {
    List<String> command = new ArrayList<>(List.of(program, "--dbpath=.", "--nounixsocket"));
    command.addAll(List.of("--bind_ip=127.0.0.1", "--port=" + port));
    command.add("--setParameter=diagnosticDataCollectionEnabled=false");
    command.addAll(options);
    return command;
  }

  @Override
  protected boolean isReady() {
    String log = log(); // It also holds the runs before a restart.
    return log.split("Waiting for connections", -1).length > launches;
  }
}
