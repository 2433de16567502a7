package dev.idgen.servers;

import java.util.List;

/** A MongoDB server. */
public final class Mongo extends Server {
  private final String program =
      Programs.find("mongod", "conda-forge's mongodb, and put its bin on TEST_SERVERS_PATH");

  public Mongo() {
    start();
  }

  public String url() {
    return "mongodb://127.0.0.1:" + port + "/test";
  }

  @Override
  protected List<String> command() {
    return List.of(
        program, "--dbpath", ".", "--bind_ip", "127.0.0.1", "--port", "" + port, "--nounixsocket");
  }

  @Override
  protected boolean isReady() {
    return log().contains("Waiting for connections");
  }
}
