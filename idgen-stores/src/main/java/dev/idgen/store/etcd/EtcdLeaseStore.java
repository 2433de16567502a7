package dev.idgen.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.StoreCalls;
import dev.idgen.store.internal.ClientHolder;
import dev.idgen.store.internal.Timeouts;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.KV;
import io.etcd.jetcd.KeyValue;
import io.etcd.jetcd.kv.GetResponse;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.CmpTarget;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.GetOption;
import io.etcd.jetcd.options.OptionsUtil;
import io.etcd.jetcd.options.PutOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One key for each record, with no etcd lease attached: a record must outlive its holder. */
final class EtcdLeaseStore implements LeaseStore {
  /** Keeps a response of the longest records far below gRPC's limit of 4 MiB. */
  private static final int PAGE_SIZE = 2_000;

  private final ClientHolder<Client> client;
  private final String prefix;

  EtcdLeaseStore(ClientHolder<Client> client, String namespace) {
    this.client = client;
    this.prefix = "/idgen/lease/" + namespace + "/";
  }

  @Override
  public String name() {
    return "etcd";
  }

  @Override
  public Map<String, String> list() throws Exception {
    GetOption untilTheEnd =
        GetOption.builder()
            .withRange(OptionsUtil.prefixEndOf(bytes(prefix)))
            .withLimit(PAGE_SIZE)
            .build();
    Map<String, String> records = new HashMap<>();
    String from = prefix;
    GetResponse page;
    do {
      ByteSequence first = bytes(from);
      page = call(kv -> kv.get(first, untilTheEnd));
      for (KeyValue entry : page.getKvs()) {
        String key = entry.getKey().toString(UTF_8);
        records.put(key.substring(prefix.length()), entry.getValue().toString(UTF_8));
        from = key + '\0';
      }
    } while (page.isMore());
    return records;
  }

  @Override
  public @Nullable String read(String key) throws Exception {
    List<KeyValue> found = call(kv -> kv.get(bytes(prefix + key))).getKvs();
    return found.isEmpty() ? null : found.get(0).getValue().toString(UTF_8);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws Exception {
    ByteSequence name = bytes(prefix + key);
    Cmp unchanged =
        new Cmp(
            name,
            Cmp.Op.EQUAL,
            expected == null ? CmpTarget.version(0) : CmpTarget.value(bytes(expected)));
    return call(kv ->
            kv.txn().If(unchanged).Then(Op.put(name, bytes(value), PutOption.DEFAULT)).commit())
        .isSucceeded();
  }

  @Override
  public void disconnect() {
    client.close();
  }

  private <T> T call(Function<KV, CompletableFuture<T>> request) throws Exception {
    try {
      return StoreCalls.await(Timeouts.RESPONSE, request.apply(client.get().getKVClient()));
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      client.close(); // A new channel has no back-off, which in gRPC grows to two minutes.
      throw e;
    }
  }

  private static ByteSequence bytes(String text) {
    return ByteSequence.from(text, UTF_8);
  }
}
