package dev.idgen.testing;

import dev.idgen.lease.LeaseStore;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Registers in a map, which can be taken away. */
public class MemoryStore implements LeaseStore {
  public final Map<String, String> registers = new ConcurrentHashMap<>();
  public final AtomicInteger calls = new AtomicInteger();
  public final AtomicInteger disconnects = new AtomicInteger();
  public volatile boolean down;
  public volatile boolean forgetful;

  @Override
  public String name() {
    return "memory";
  }

  @Override
  public Map<String, String> list() throws Exception {
    reach();
    return new TreeMap<>(registers);
  }

  @Override
  public String read(String key) throws Exception {
    reach();
    return registers.get(key);
  }

  @Override
  public boolean compareAndSet(String key, String expected, String value) throws Exception {
    reach();
    return expected == null
        ? registers.putIfAbsent(key, value) == null
        : registers.replace(key, expected, value);
  }

  @Override
  public boolean canForget() {
    return forgetful;
  }

  @Override
  public void disconnect() {
    disconnects.incrementAndGet();
  }

  public long until(int number) {
    return Long.parseLong(registers.get("" + number).replaceAll(".* until=(\\d+) .*", "$1"));
  }

  public void put(int number, String state, long since, long until) {
    registers.put(
        "" + number,
        "v=1 state=%s token=other since=%d until=%d holder=rival".formatted(state, since, until));
  }

  private void reach() throws IOException {
    calls.incrementAndGet();
    if (down) {
      throw new IOException("connection refused");
    }
  }
}
