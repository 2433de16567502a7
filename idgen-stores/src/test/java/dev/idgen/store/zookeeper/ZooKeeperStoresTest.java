package dev.idgen.store.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.ZooKeeper;
import dev.idgen.store.LeaseStoreContract;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.junit.jupiter.api.Test;

class ZooKeeperStoresTest extends LeaseStoreContract {
  private String address;
  private CuratorFramework curator;

  @Override
  protected void startServer() {
    address = "127.0.0.1:" + closing(new ZooKeeper()).port;
    curator = closing(CuratorFrameworkFactory.newClient(address, new RetryOneTime(100)));
    curator.start();
  }

  @Override
  protected LeaseStore connect(String namespace) {
    return ZooKeeperStores.leases(List.of(address), namespace);
  }

  @Override
  protected String stored(String namespace, String key) throws Exception {
    return new String(curator.getData().forPath("/idgen/lease/" + namespace + "/" + key), UTF_8);
  }

  @Test
  void theProgramsClientIsUsedAndStaysOpen() throws Exception {
    LeaseStore store = ZooKeeperStores.leases(curator, " Shared");
    store.compareAndSet("1", null, "a");
    store.disconnect();
    assertThat(stored("shared", "1")).isEqualTo("a");
  }

  @Test
  void anEmptyListOfEndpointsIsRejected() {
    assertThatThrownBy(() -> ZooKeeperStores.leases(List.of(), "default"))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("ZooKeeper endpoints is empty", "host:port");
  }
}
