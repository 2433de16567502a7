package dev.idgen.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Etcd;
import dev.idgen.store.LeaseStoreContract;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import java.util.List;
import org.junit.jupiter.api.Test;

class EtcdStoresTest extends LeaseStoreContract {
  private Etcd etcd;
  private Client client;

  @Override
  protected void startServer() {
    etcd = closing(new Etcd());
    client = closing(Client.builder().endpoints(etcd.url()).build());
  }

  @Override
  protected LeaseStore connect(String namespace) {
    return EtcdStores.leases(List.of(etcd.url()), namespace);
  }

  @Override
  protected String stored(String namespace, String key) throws Exception {
    return client
        .getKVClient()
        .get(ByteSequence.from("/idgen/lease/" + namespace + "/" + key, UTF_8))
        .get()
        .getKvs()
        .get(0)
        .getValue()
        .toString(UTF_8);
  }

  @Test
  void theProgramsClientIsUsedAndStaysOpen() throws Exception {
    LeaseStore store = EtcdStores.leases(client, " Shared");
    store.compareAndSet("1", null, "a");
    store.disconnect();
    assertThat(stored("shared", "1")).isEqualTo("a");
  }
}
