package dev.idgen.snowflake;

import static dev.idgen.snowflake.SnowflakeLayout.Role.DATACENTER;
import static dev.idgen.snowflake.SnowflakeLayout.Role.MACHINE;
import static dev.idgen.snowflake.SnowflakeLayout.Role.SEQUENCE;
import static dev.idgen.snowflake.SnowflakeLayout.Role.SHARD;
import static dev.idgen.snowflake.SnowflakeLayout.Role.TIME;

import dev.idgen.IdConfigurationException;
import dev.idgen.ParsedId;
import dev.idgen.TimeOrderedScheme;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which bits of a 64-bit ID mean what. A layout of all 64 bits is read as unsigned, and is used
 * only until its top bit would be set, so no generator returns a negative ID.
 *
 * <p>A layout is an immutable value: two are equal if their epochs, ticks and fields are.
 */
public final class SnowflakeLayout implements TimeOrderedScheme<Long> {

  /** What fills a field. */
  public enum Role {
    /** Ticks since the epoch. */
    TIME,
    /** A number that the operator sets, which keeps groups of machines apart. */
    DATACENTER,
    /** The machine ID, which is fixed or leased. */
    MACHINE,
    /** The count within a tick. */
    SEQUENCE,
    /** A number that the caller gives with each call. */
    SHARD
  }

  /**
   * A run of bits.
   *
   * @param role what fills it
   * @param bits its width
   * @param name what a parser calls it; see also {@link SnowflakeLayout#shardOf}
   */
  public record Field(Role role, int bits, String name) {

    /** Creates a field that is named after its role. */
    public Field(Role role, int bits) {
      this(role, bits, role == MACHINE ? "machineId" : role.name().toLowerCase(Locale.ROOT));
    }
  }

  /** 41/10/12 from 2024-01-01: 1,024 machines, 4,096 IDs a millisecond on each, until 2093. */
  public static final SnowflakeLayout DEFAULT =
      of(Instant.parse("2024-01-01T00:00:00Z"), 41, 10, 12);

  /** 41/5/7 from 2024-01-01: 53 bits, which a JavaScript number holds. */
  public static final SnowflakeLayout JS_SAFE = of(DEFAULT.epoch, 41, 5, 7);

  /** Twitter's 41/5/5/12. */
  public static final SnowflakeLayout TWITTER =
      preset(
          1288834974657L,
          1000,
          new Field(TIME, 41),
          new Field(DATACENTER, 5),
          new Field(MACHINE, 5, "worker"),
          new Field(SEQUENCE, 12));

  /** Discord's 42/5/5/12. Its worker is the datacenter, and its process the machine ID. */
  public static final SnowflakeLayout DISCORD =
      preset(
          1420070400000L,
          1000,
          new Field(TIME, 42),
          new Field(DATACENTER, 5, "worker"),
          new Field(MACHINE, 5, "process"),
          new Field(SEQUENCE, 12, "increment"));

  /** Instagram's 41/13/10. The shard is the machine ID, so a shard has one generator. */
  public static final SnowflakeLayout INSTAGRAM =
      preset(
          1314220021721L,
          1000,
          new Field(TIME, 41),
          new Field(MACHINE, 13, "shard"),
          new Field(SEQUENCE, 10));

  /** Sonyflake's 39/8/16, with ticks of 10 ms, the sequence first, and its epoch of 2014. */
  public static final SnowflakeLayout SONYFLAKE =
      preset(
          1409529600000L,
          10_000,
          new Field(TIME, 39),
          new Field(SEQUENCE, 8),
          new Field(MACHINE, 16));

  /** CockroachDB's {@code unique_rowid}: 48/15, with ticks of 10 microseconds and no sequence. */
  public static final SnowflakeLayout COCKROACHDB =
      preset(1420070400000L, 10, new Field(TIME, 48), new Field(MACHINE, 15, "instance"));

  private final Instant epoch;
  private final Duration tick;
  private final List<Field> fields;
  final Bits bits;

  /**
   * Creates a layout, and leaves out fields of no bits.
   *
   * @param epoch the start of tick 0: a whole millisecond from 1970 to 9999
   * @param tick the unit of the time field: whole microseconds, up to a second
   * @param fields from the most significant: time, then the machine (after its datacenter, if any)
   *     and the sequence in either order, then the shard, if any
   * @throws IdConfigurationException if it breaks one of these rules, or has over 64 bits
   */
  public SnowflakeLayout(Instant epoch, Duration tick, List<Field> fields) {
    this.epoch = epoch;
    this.tick = tick;
    this.fields = fields.stream().filter(field -> field.bits != 0).toList();
    LayoutRules.check(epoch, tick, this.fields);
    this.bits = new Bits(this);
  }

  /** Returns a layout of time in milliseconds, machine and sequence. */
  public static SnowflakeLayout of(Instant epoch, int timeBits, int machineBits, int sequenceBits) {
    return new SnowflakeLayout(
        epoch,
        Duration.ofMillis(1),
        List.of(
            new Field(TIME, timeBits),
            new Field(MACHINE, machineBits),
            new Field(SEQUENCE, sequenceBits)));
  }

  /**
   * Returns the constants above by name: {@code default}, {@code twitter}, {@code discord}, {@code
   * instagram}, {@code sonyflake}, {@code cockroachdb} and {@code js-safe}.
   */
  public static Map<String, SnowflakeLayout> presets() {
    Map<String, SnowflakeLayout> presets = new LinkedHashMap<>();
    presets.put("default", DEFAULT);
    presets.put("twitter", TWITTER);
    presets.put("discord", DISCORD);
    presets.put("instagram", INSTAGRAM);
    presets.put("sonyflake", SONYFLAKE);
    presets.put("cockroachdb", COCKROACHDB);
    presets.put("js-safe", JS_SAFE);
    return presets;
  }

  private static SnowflakeLayout preset(long epochMillis, long tickMicros, Field... fields) {
    return new SnowflakeLayout(
        Instant.ofEpochMilli(epochMillis),
        Duration.of(tickMicros, ChronoUnit.MICROS),
        List.of(fields));
  }

  /** Returns the start of tick 0. */
  public Instant epoch() {
    return epoch;
  }

  /** Returns the unit of the time field. */
  public Duration tick() {
    return tick;
  }

  /** Returns the fields, from the most significant. */
  public List<Field> fields() {
    return fields;
  }

  /** Returns this layout with another epoch. */
  public SnowflakeLayout withEpoch(Instant epoch) {
    return new SnowflakeLayout(epoch, tick, fields);
  }

  /** Returns this layout with another tick. */
  public SnowflakeLayout withTick(Duration tick) {
    return new SnowflakeLayout(epoch, tick, fields);
  }

  /** Returns this layout with other widths. The fields keep their names and their order. */
  public SnowflakeLayout withBits(int time, int datacenter, int machine, int sequence, int shard) {
    List<Field> resized =
        new ArrayList<>(
            List.of(
                resize(TIME, time),
                resize(DATACENTER, datacenter),
                resize(MACHINE, machine),
                resize(SHARD, shard)));
    resized.add(fields.get(1).role == SEQUENCE ? 1 : 3, resize(SEQUENCE, sequence));
    return new SnowflakeLayout(epoch, tick, resized);
  }

  private Field resize(Role role, int bits) {
    return field(role)
        .map(field -> new Field(role, bits, field.name))
        .orElse(new Field(role, bits));
  }

  /** Returns the width of a field, or 0 if the layout has none of that role. */
  public int bits(Role role) {
    for (Field field : fields) {
      if (field.role == role) {
        return field.bits;
      }
    }
    return 0;
  }

  private Optional<Field> field(Role role) {
    return fields.stream().filter(field -> field.role == role).findFirst();
  }

  /** Returns the first instant at which no more IDs can be generated. */
  public Instant end() {
    return bits.startOf(bits.ticks);
  }

  /** Returns the start of the tick in which {@code id} was generated. */
  public Instant timestampOf(long id) {
    return bits.timestampOf(id);
  }

  @Override
  public Instant timestampOf(Long id) {
    return timestampOf(id.longValue());
  }

  /** Returns one field of {@code id}, or 0 if the layout has none of that role. */
  public long valueOf(Role role, long id) {
    int width = 0;
    int below = 0;
    for (Field field : fields) {
      below += width == 0 ? 0 : field.bits;
      width = field.role == role ? field.bits : width;
    }
    return id >>> below & ((1L << width) - 1);
  }

  /**
   * Returns the shard of {@code id}, for routing: its shard bits; else its machine field, if that
   * is named {@code shard}, as Instagram's is; else 0.
   */
  public int shardOf(long id) {
    boolean machineIsShard =
        bits(SHARD) == 0 && fields.contains(new Field(MACHINE, bits(MACHINE), "shard"));
    return (int) valueOf(machineIsShard ? MACHINE : SHARD, id);
  }

  /**
   * Parses an ID in decimal. The result has {@code machineId}, {@code sequence}, and every field by
   * its own name; with a datacenter it has {@code datacenter}, and {@code node}, which is
   * datacenter and machine as one number.
   */
  @Override
  public ParsedId parse(String text) {
    long id = bits.read(text);
    ParsedId parsed = ParsedId.at(timestampOf(id));
    for (Field field : fields.subList(1, fields.size())) {
      parsed = parsed.with(field.name, valueOf(field.role, id));
    }
    parsed = parsed.with("machineId", valueOf(MACHINE, id)).with("sequence", valueOf(SEQUENCE, id));
    return bits(DATACENTER) == 0
        ? parsed
        : parsed.with("datacenter", valueOf(DATACENTER, id)).with("node", bits.nodeIdOf(id));
  }

  @Override
  public Long lowest(Instant instant) {
    Instant within = instant.isBefore(epoch) ? epoch : instant;
    long ticks =
        within.isBefore(end()) ? Duration.between(epoch, within).dividedBy(tick) : bits.ticks - 1;
    return ticks << bits.timeShift;
  }

  @Override
  public Long highest(Instant instant) {
    return lowest(instant) + ((1L << bits.timeShift) - 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SnowflakeLayout layout
        && epoch.equals(layout.epoch)
        && tick.equals(layout.tick)
        && fields.equals(layout.fields);
  }

  @Override
  public int hashCode() {
    return Objects.hash(epoch, tick, fields);
  }

  /** Returns the layout for people to read. The form may change. */
  @Override
  public String toString() {
    return LayoutRules.describe(fields) + ", ticks of " + tick + " from " + epoch;
  }
}
