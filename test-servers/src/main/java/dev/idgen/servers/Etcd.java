package dev.idgen.servers;

import java.util.List;

/** An etcd server of one member. */
public final class Etcd extends Server {
  private final String program = Programs.find("etcd", "Debian's etcd-server");
  private final String peer = "http://127.0.0.1:" + freePort();

  public Etcd() {
    start();
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  @Override
  protected List<String> command() {
    return List.of(
        program,
        "--data-dir=data",
        "--listen-client-urls=" + url(),
        "--advertise-client-urls=" + url(),
        "--listen-peer-urls=" + peer,
        "--initial-advertise-peer-urls=" + peer,
        "--initial-cluster=default=" + peer);
  }

  @Override
  protected boolean isReady() {
    return Http.get(url() + "/health").body().contains("true");
  }
}
