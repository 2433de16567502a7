package dev.idgen.servers;

import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.stream.Stream;

/** A Redis or Valkey server, or a Sentinel. It saves only when told to. */
public final class Redis extends Server {
  private static final String NO_SAVING = "save \"\"\nrepl-diskless-sync-delay 0\n";

  private final String program;
  private final List<String> options;

  private Redis(String program, String config, String... options) {
    this.program = program;
    this.options = List.of(options);
    write("redis.conf", "bind 127.0.0.1\nport " + port + "\n" + config);
    start();
  }

  /** Starts a server with these lines of configuration. */
  public static Redis started(String... config) {
    return new Redis(redisServer(), NO_SAVING + String.join("\n", config) + "\n");
  }

  public static Redis valkey() {
    return new Redis(
        Programs.find(
            "valkey-server", "conda-forge's valkey-server, and put it on TEST_SERVERS_PATH"),
        NO_SAVING);
  }

  private static String redisServer() {
    return Programs.find("redis-server", "Debian's redis-server");
  }

  /** Starts a Sentinel that alone decides on the master "main". */
  public static Redis sentinelOf(Redis master) {
    return new Redis(
        redisServer(),
        "sentinel monitor main 127.0.0.1 "
            + master.port
            + " 1\n"
            + "sentinel down-after-milliseconds main 1000\n"
            + "sentinel failover-timeout main 3000\n",
        "--sentinel");
  }

  /** Starts a Cluster of three masters. */
  public static List<Redis> cluster() {
    List<Redis> nodes = Stream.generate(Redis::clusterNode).limit(3).toList();
    nodes
        .get(0)
        .cli(
            Stream.concat(
                    Stream.of("--cluster-yes", "--cluster", "create"),
                    nodes.stream().map(Redis::address))
                .toArray(String[]::new));
    await()
        .until(
            () ->
                nodes.stream()
                    .allMatch(node -> node.cli("cluster", "info").contains("cluster_state:ok")));
    return nodes;
  }

  /** Adds a replica of one master to its Cluster. */
  public static Redis replicaInCluster(Redis master) {
    Redis replica = clusterNode();
    master.cli(
        "--cluster",
        "add-node",
        replica.address(),
        master.address(),
        "--cluster-slave",
        "--cluster-master-id",
        master.cli("cluster", "myid"));
    return replica;
  }

  private static Redis clusterNode() {
    return started("cluster-enabled yes", "cluster-port " + freePort());
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  public String cli(String... arguments) {
    return Programs.run(
        Stream.concat(
                Stream.of(
                    Programs.find("redis-cli", "Debian's redis-tools"),
                    "-h",
                    "127.0.0.1",
                    "-p",
                    "" + port),
                Stream.of(arguments))
            .toArray(String[]::new));
  }

  @Override
  protected List<String> command() {
    return Stream.concat(
            Stream.of(program, directory.resolve("redis.conf").toString()), options.stream())
        .toList();
  }

  @Override
  protected boolean isReady() {
    return cli("ping").matches("(?s)PONG|NOAUTH.*");
  }
}
