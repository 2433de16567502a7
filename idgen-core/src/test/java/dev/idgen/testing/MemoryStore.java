package dev.idgen.testing;

import dev.idgen.lease.LeaseStore;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Records in a map, with a switch for an outage. */
public class MemoryStore implements LeaseStore {
  public final Map<String, String> records = new ConcurrentHashMap<>();
  public final AtomicInteger calls = new AtomicInteger();
  public final AtomicInteger lists = new AtomicInteger();
  public final AtomicInteger writes = new AtomicInteger();
  public final AtomicInteger disconnects = new AtomicInteger();
  public volatile boolean down;
  public volatile boolean readOnly;
  public volatile boolean rejecting;
  public volatile boolean forgetful;
  public volatile Delay beforeEachCall = () -> {};

  /** What happens before a call reaches the records. */
  public interface Delay {
    void await() throws Exception;
  }

  @Override
  public String name() {
    return "memory";
  }

  @Override
  public Map<String, String> list() throws Exception {
    reach();
    lists.incrementAndGet();
    return new TreeMap<>(records);
  }

  @Override
  public String read(String key) throws Exception {
    reach();
    return records.get(key);
  }

  @Override
  public boolean compareAndSet(String key, String expected, String value) throws Exception {
    reach();
    writes.incrementAndGet();
    if (readOnly) {
      throw new IOException("the store is read-only");
    }
    if (rejecting) {
      return false;
    }
    return expected == null
        ? records.putIfAbsent(key, value) == null
        : records.replace(key, expected, value);
  }

  @Override
  public boolean canForget() {
    return forgetful;
  }

  @Override
  public void disconnect() {
    disconnects.incrementAndGet();
  }

  public long until(int nodeId) {
    return Long.parseLong(records.get("" + nodeId).replaceAll(".* until=(\\d+) .*", "$1"));
  }

  public void put(int nodeId, String state, long since, long until) {
    records.put(
        "" + nodeId,
        "v=1 state=%s token=other since=%d until=%d holder=rival".formatted(state, since, until));
  }

  private void reach() throws Exception {
    calls.incrementAndGet();
    beforeEachCall.await();
    if (down) {
      throw new IOException("connection refused");
    }
  }
}
