package dev.idgen.lease.internal;

import static dev.idgen.testing.ManualTime.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.idgen.testing.ManualTime;
import dev.idgen.testing.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class FreeCountTest {
  private final ManualTime time = new ManualTime();
  private MemoryStore store = new MemoryStore();

  private OptionalInt refresh() throws Exception {
    return FreeCount.refresh(store, 0, 31, time);
  }

  @Test
  void aWholeFleetListsOnceInThirtySeconds() throws Exception {
    assertThat(refresh()).hasValue(32);
    assertThat(store.records).containsOnly(entry("fv", "v=1 at=1767225600000 free=32"));
    store.put(3, "leased", START, START + 60_000);
    time.pass(29_999);
    assertThat(refresh()).hasValue(32);
    assertThat(store.lists).hasValue(1);
    time.pass(1);
    assertThat(refresh()).hasValue(31);
    assertThat(refresh()).hasValue(31);
    assertThat(store.lists).hasValue(2);
  }

  @Test
  void whileOneHolderListsTheOthersUseThePreviousCount() throws Exception {
    List<OptionalInt> meanwhile = new ArrayList<>();
    store =
        new MemoryStore() {
          @Override
          public Map<String, String> list() throws Exception {
            meanwhile.add(refresh());
            return super.list();
          }
        };
    refresh();
    time.step(-30_000);
    refresh();

    assertThat(meanwhile).containsExactly(OptionalInt.empty(), OptionalInt.of(32));
  }

  @Test
  void eachRangeHasItsOwnCountUnderAValidKey() throws Exception {
    int max = (1 << 30) - 1;
    assertThat(refresh()).hasValue(32);
    assertThat(FreeCount.refresh(store, 0, max, time)).hasValue(1 << 30);
    assertThat(FreeCount.refresh(store, max, max, time)).hasValue(1);
    assertThat(store.records.keySet()).hasSize(3).allMatch(key -> key.matches("[a-z0-9]{1,16}"));
  }

  @Test
  void aLaterFormatIsLeftAlone() throws Exception {
    store.records.put("fv", "v=2 later");

    assertThat(refresh()).isEmpty();
    assertThat(store.writes).hasValue(0);
  }
}
