package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.snowflake.SnowflakeLayout.Field;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import dev.idgen.testing.ManualTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnowflakeLayoutTest {

  @Test
  void readsTheExamplesThatTwitterDiscordAndInstagramPublish() {
    assertThat(SnowflakeLayout.TWITTER.parse("1050118621198921728"))
        .isEqualTo(
            ParsedId.at(Instant.ofEpochMilli(1539202764211L))
                .with("datacenter", 10)
                .with("worker", 27)
                .with("machineId", 27)
                .with("sequence", 0)
                .with("node", 347));
    ParsedId discord = SnowflakeLayout.DISCORD.parse("175928847299117063");
    assertThat(discord.timestamp()).isEqualTo("2016-04-30T11:18:25.796Z");
    assertThat(discord.fields())
        .contains(entry("worker", 1L), entry("process", 0L), entry("increment", 7L));
    assertThat(SnowflakeLayout.INSTAGRAM.shardOf(11637205501278089L)).isEqualTo(1341);
    assertThat(DEFAULT.shardOf(Long.MAX_VALUE)).isZero();
  }

  @Test
  void readsSonyflakesOrderAndCockroachsTicks() {
    assertThat(SnowflakeLayout.SONYFLAKE.parse("" + (100L << 24 | 9 << 16 | 40_000)))
        .isEqualTo(
            ParsedId.at(Instant.parse("2014-09-01T00:00:01Z"))
                .with("sequence", 9)
                .with("machineId", 40_000));
    assertThat(SnowflakeLayout.COCKROACHDB.timestampOf(123L << 15 | 5))
        .isEqualTo("2015-01-01T00:00:00.001230Z");
  }

  @Test
  void aLayoutOf64BitsIsMintedToItsSignAndReadAsUnsigned() {
    assertThat(SnowflakeLayout.INSTAGRAM.end().toString()).startsWith("2046-06-27");
    assertThat(SnowflakeLayout.INSTAGRAM.highest(Instant.MAX)).isEqualTo(Long.MAX_VALUE);
    assertThat(SnowflakeLayout.INSTAGRAM.parse("9223372036854775808").timestamp())
        .isEqualTo(SnowflakeLayout.INSTAGRAM.end());
    assertThat(SnowflakeLayout.JS_SAFE.highest(Instant.MAX)).isEqualTo((1L << 53) - 1);
    assertThatThrownBy(() -> DEFAULT.parse("9223372036854775808"))
        .hasMessageContaining("it has 64 bits, and the layout 63");
    assertThatThrownBy(() -> SnowflakeLayout.of(Instant.EPOCH, 60, 1, 2).parse("" + Long.MAX_VALUE))
        .hasMessageContaining("146,000 years");
    for (String bad : List.of("", "-1", "+1", " 1", "1.0", "١٢")) {
      assertThatThrownBy(() -> DEFAULT.parse(bad)).isInstanceOf(InvalidIdException.class);
    }
  }

  @Test
  void anySplitAndTickMintsWhatItReadsWithinTheBoundsOfItsInstant() {
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      int datacenter = random.nextInt(4);
      int machine = 1 + random.nextInt(14);
      int shard = random.nextInt(4);
      int sequence = random.nextInt(12);
      SnowflakeLayout layout =
          (random.nextBoolean() ? DEFAULT : SnowflakeLayout.SONYFLAKE)
              .withEpoch(Instant.ofEpochMilli(ManualTime.START - random.nextInt(1_000_000)))
              .withTick(Duration.of(1 + random.nextInt(30_000), ChronoUnit.MICROS))
              .withBits(33, datacenter, machine, sequence, shard);
      ManualTime time = new ManualTime();
      int machineId = random.nextInt(1 << machine);
      SnowflakeGenerator generator =
          SnowflakeGenerator.builder()
              .layout(layout)
              .datacenter((1 << datacenter) - 1)
              .machineId(machineId)
              .timeSource(time)
              .build();
      time.pass(31 + random.nextInt(1_000));
      Instant now = Instant.ofEpochMilli(time.currentMillis());
      long id = generator.nextId((1 << shard) - 1);
      assertThat(id).isBetween(layout.lowest(now), layout.highest(now));
      assertThat(layout.highest(now) + 1).isEqualTo(layout.lowest(now.plus(layout.tick())));
      assertThat(layout.timestampOf(id)).isAfter(now.minus(layout.tick())).isBeforeOrEqualTo(now);
      assertThat(layout.shardOf(id)).isEqualTo((1 << shard) - 1);
      for (long each : new long[] {id, generator.nextIds(5)[4]}) {
        assertThat(layout.valueOf(Role.MACHINE, each)).isEqualTo(machineId);
        assertThat(layout.valueOf(Role.DATACENTER, each)).isEqualTo((1 << datacenter) - 1);
      }
    }
    assertThat(DEFAULT.lowest(Instant.MIN)).isZero();
  }

  @Test
  void isAValueThatKeepsOrderAndNamesWhenResized() {
    assertThat(SnowflakeLayout.of(Instant.parse("2024-01-01T00:00:00Z"), 41, 10, 12))
        .isEqualTo(DEFAULT)
        .hasToString(
            "time 41/machineId 10/sequence 12, ticks of PT0.001S from 2024-01-01T00:00:00Z");
    assertThat(SnowflakeLayout.SONYFLAKE.withBits(39, 0, 16, 8, 0))
        .isEqualTo(SnowflakeLayout.SONYFLAKE);
    assertThat(SnowflakeLayout.DISCORD.withBits(42, 5, 5, 12, 0))
        .isEqualTo(SnowflakeLayout.DISCORD);
    assertThat(DEFAULT.withTick(Duration.ofSeconds(1)).withEpoch(Instant.EPOCH).end())
        .isEqualTo(Instant.ofEpochSecond(1L << 41));
  }

  @Test
  void equalityGoesByEpochTickAndFields() {
    assertThat(new SnowflakeLayout(DEFAULT.epoch(), DEFAULT.tick(), DEFAULT.fields()))
        .isEqualTo(DEFAULT)
        .hasSameHashCodeAs(DEFAULT)
        .isNotIn(
            DEFAULT.withEpoch(Instant.EPOCH),
            DEFAULT.withTick(Duration.ofMillis(2)),
            SnowflakeLayout.JS_SAFE);
  }

  @Test
  void aBadLayoutIsRefusedWithValueAndLimit() {
    assertThatThrownBy(() -> DEFAULT.withBits(41, 0, 14, 12, 0))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContainingAll("machineId 14", "is 67", "to 64");
    assertThatThrownBy(() -> DEFAULT.withBits(41, 0, 0, 12, 0))
        .hasMessageContaining("machine of at least 1 bit");
    assertThatThrownBy(() -> DEFAULT.withBits(41, 0, 10, -1, 0))
        .hasMessageContaining("sequence is -1");
    assertThatThrownBy(() -> DEFAULT.withBits(20, 0, 1, 0, 31)).hasMessageContaining("shard is 31");
    assertThatThrownBy(() -> DEFAULT.withBits(30, 15, 16, 0, 0))
        .hasMessageContaining("machine bits is 31");
    assertThatThrownBy(
            () ->
                new SnowflakeLayout(
                    Instant.EPOCH,
                    DEFAULT.tick(),
                    List.of(new Field(Role.MACHINE, 1), new Field(Role.TIME, 41))))
        .hasMessageContaining("time first");
    for (Duration tick : List.of(Duration.ZERO, Duration.ofNanos(1500), Duration.ofMillis(1001))) {
      assertThatThrownBy(() -> DEFAULT.withTick(tick)).hasMessageContaining("The tick is " + tick);
    }
    for (Instant epoch :
        List.of(
            Instant.ofEpochMilli(-1),
            Instant.ofEpochSecond(0, 1),
            Instant.ofEpochSecond(1704067200000L))) {
      assertThatThrownBy(() -> DEFAULT.withEpoch(epoch))
          .hasMessageContaining("The epoch is " + epoch);
    }
  }
}
