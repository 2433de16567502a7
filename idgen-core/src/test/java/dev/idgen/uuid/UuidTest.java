package dev.idgen.uuid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.UUIDUtil;
import dev.idgen.InvalidIdException;
import dev.idgen.internal.Entropy;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.Racing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UuidTest {
  private final ManualTime time = new ManualTime();

  private static void assertRising(List<UUID> ids) {
    assertThat(ids.stream().map(UUID::toString).toList()).isSorted();
    assertThat(new HashSet<>(ids).size()).isEqualTo(ids.size());
    assertThat(ids.stream().map(id -> id.version() + "/" + id.variant()).distinct())
        .containsExactly("7/2");
  }

  @Test
  void version7RisesAcrossThreads() throws Exception {
    Racing.assertUniqueAndRising(4, 50_000, UuidV7Generator.create()::nextId);
  }

  @Test
  void version7RisesPastAFullCounterWhenTheSourceGivesAllOnes() {
    UuidV7Generator generator = UuidV7Generator.create(time, () -> -1);
    assertRising(Stream.generate(generator::nextId).limit(600_000).toList());
  }

  @Test
  void version7RisesThroughClockStepsAndFollowsThoseForwardAtOnce() {
    UuidV7Generator generator = UuidV7Generator.create(time, new Random(1));
    List<UUID> ids = new ArrayList<>();
    long latest = 0;
    for (long step : new long[] {0, -5, -3_600_000, 3_600_005, 4_320_000_000L, -4_320_000_000L}) {
      time.step(step);
      time.pass(1);
      ids.add(generator.nextId());
      latest = Math.max(latest, time.currentMillis());
      assertThat(UUIDUtil.extractTimestamp(ids.get(ids.size() - 1))).isEqualTo(latest);
    }
    assertRising(ids);
    time.step(1L << 43);
    assertThat(UUIDUtil.extractTimestamp(generator.nextId())).as("past 2248").isEqualTo(latest);
  }

  @Test
  void oneIdOfATickDoesNotGiveAwayTheNext() {
    UuidV7Generator generator = UuidV7Generator.create(time, new Entropy());
    int[] flips = new int[54];
    long previous = 0;
    for (int i = 0; i < 20_000; i++) {
      long low = generator.nextId().getLeastSignificantBits();
      for (int bit = 0; bit < flips.length; bit++) {
        flips[bit] += (int) ((low ^ previous) >>> bit & 1);
      }
      previous = low;
    }
    assertThat(Arrays.stream(flips)).allMatch(count -> Math.abs(count - 10_000) < 600);
  }

  @Test
  void version4IsRandomInAllItsOtherBits() throws Exception {
    assertThat(UuidV4Generator.create(() -> -1).nextId())
        .hasToString("ffffffff-ffff-4fff-bfff-ffffffffffff");
    assertThat(UuidV4Generator.create(() -> 0).nextId())
        .hasToString("00000000-0000-4000-8000-000000000000");
    UuidV4Generator generator = UuidV4Generator.create();
    List<List<UUID>> ids =
        Racing.run(40, () -> Stream.generate(generator::nextId).limit(2_000).toList());
    assertThat(
            ids.stream()
                .flatMap(List::stream)
                .map(UUID::getLeastSignificantBits)
                .distinct()
                .count())
        .isEqualTo(80_000);
  }

  @Test
  void threadsThatShareABuffersSlotNeverShareItsBits() throws InterruptedException {
    UuidV4Generator generator = UuidV4Generator.create();
    Set<Long> halves = ConcurrentHashMap.newKeySet();
    CountDownLatch go = new CountDownLatch(600);
    Callable<Boolean> draw =
        () -> {
          go.countDown();
          go.await();
          for (int i = 0; i < 500; i++) {
            UUID id = generator.nextId();
            halves.add(id.getMostSignificantBits());
            halves.add(id.getLeastSignificantBits());
          }
          return true;
        };
    ExecutorService threads = Executors.newFixedThreadPool(600);
    threads.invokeAll(Collections.nCopies(600, draw));
    threads.shutdown();

    assertThat(halves.size()).isEqualTo(600 * 500 * 2);
  }

  @Test
  void timesAgreeWithJavaUuidGenerator() {
    Random random = new Random(2);
    for (var peer :
        List.of(
            Generators.timeBasedGenerator(
                com.fasterxml.uuid.EthernetAddress.constructMulticastAddress(random)),
            Generators.timeBasedReorderedGenerator(
                com.fasterxml.uuid.EthernetAddress.constructMulticastAddress(random)),
            Generators.timeBasedEpochGenerator())) {
      UUID id = peer.generate();
      assertThat(Uuids.version(id.version()).parse(id.toString()).timestamp().toEpochMilli())
          .isEqualTo(UUIDUtil.extractTimestamp(id));
    }
  }

  @Test
  void readsTheExamplesOfRfc9562() {
    for (String example :
        List.of(
            "C232AB00-9414-11EC-B3C8-9F6BDECED846",
            "1EC9414C-232A-6B00-B3C8-9F6BDECED846",
            "017F22E2-79B0-7CC3-98C4-DC0C0C07398F")) {
      assertThat(Uuids.ANY.parse(example).timestamp()).isEqualTo("2022-02-22T19:22:22Z");
    }
    assertThatThrownBy(() -> UuidV7Generator.SCHEME.parse("1-1-1-1-1"))
        .isInstanceOf(InvalidIdException.class);
    assertThatThrownBy(() -> UuidV7Generator.SCHEME.parse(UUID.randomUUID().toString()))
        .hasMessageContaining("its version is 4");
  }
}
