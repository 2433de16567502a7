package dev.idgen.store.redis;

import dev.idgen.servers.Redis;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LettuceClusterIT {
  private final List<RedisClusterClient> clients = new ArrayList<>();

  @Test
  void followsAFailoverWithAClientThatNeverRefreshesItsTopology() throws Exception {
    try {
      RedisContract.assertFollowsAClusterFailover(
          nodes -> RedisStores.Lettuce.leases(client(nodes)));
    } finally {
      clients.forEach(RedisClusterClient::close);
    }
  }

  private RedisClusterClient client(List<Redis> nodes) {
    RedisClusterClient client =
        RedisClusterClient.create(
            nodes.stream().map(node -> RedisURI.create("127.0.0.1", node.port)).toList());
    clients.add(client);
    client.setOptions(
        ClusterClientOptions.builder()
            .topologyRefreshOptions(
                ClusterTopologyRefreshOptions.builder().disableAllAdaptiveRefreshTriggers().build())
            .build());
    return client;
  }
}
