package dev.idgen.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Etcd;
import dev.idgen.store.LeaseStoreContract;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.PutOption;
import java.util.List;
import java.util.stream.IntStream;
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
        .get(bytes("/idgen/lease/" + namespace + "/" + key))
        .get()
        .getKvs()
        .get(0)
        .getValue()
        .toString(UTF_8);
  }

  @Test
  void listsMoreRecordsThanOneGrpcMessageHolds() throws Exception {
    String record = "x".repeat(130);
    for (int first = 0; first < 28_672; first += 128) {
      Op[] puts =
          IntStream.range(first, first + 128)
              .mapToObj(
                  key ->
                      Op.put(bytes("/idgen/lease/many/" + key), bytes(record), PutOption.DEFAULT))
              .toArray(Op[]::new);
      client.getKVClient().txn().Then(puts).commit().get();
    }
    client.getKVClient().put(bytes("/idgen/lease/many0/1"), bytes("another namespace")).get();
    LeaseStore store = connect("many");
    try {
      assertThat(store.list()).hasSize(28_672).containsEntry("9999", record);
    } finally {
      store.disconnect();
    }
  }

  private static ByteSequence bytes(String text) {
    return ByteSequence.from(text, UTF_8);
  }

  @Test
  void theProgramsClientIsUsedAndStaysOpen() throws Exception {
    LeaseStore store = EtcdStores.leases(client, " Shared");
    store.compareAndSet("1", null, "a");
    store.disconnect();
    assertThat(stored("shared", "1")).isEqualTo("a");
  }

  @Test
  void anEndpointThatAsksForTlsIsNeverServedInPlainText() {
    List<String> endpoints = List.of(etcd.url(), etcd.url().replace("http:", "https:"));

    assertThatThrownBy(() -> EtcdStores.leases(endpoints))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("https://127.0.0.1", "sslContext");
  }
}
