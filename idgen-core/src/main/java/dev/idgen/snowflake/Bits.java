package dev.idgen.snowflake;

import dev.idgen.internal.Messages;
import dev.idgen.snowflake.SnowflakeLayout.Field;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.math.BigInteger;
import java.time.Instant;
import java.util.regex.Pattern;

/**
 * A layout's arithmetic, computed once. A {@code tickAndSequence} has the tick above the sequence,
 * so that counting past a full sequence reaches the next tick. A {@code nodeId} has the datacenter
 * above the machine ID.
 */
final class Bits {
  /** Keeps every sum of microseconds within a long. It is about 146,000 years. */
  private static final long MAX_MICROS = 1L << 62;

  private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,256}");

  final int timeShift;
  final int sequenceBits;
  final int machineBits;

  /** How many ticks can be used. */
  final long ticks;

  private final int totalBits;
  private final int nodeIdBits;
  private final int nodeIdShift;
  private final int sequenceShift;
  private final long sequenceMask;
  private final long epochMillis;
  private final long tickMicros;
  private final long timeMask;

  /** Whether a tick is a millisecond, as in most layouts. Their arithmetic needs no division. */
  private final boolean millisecondTicks;

  Bits(SnowflakeLayout layout) {
    boolean sequenceFirst = layout.fields().get(1).role() == Role.SEQUENCE;
    int shardBits = layout.bits(Role.SHARD);
    totalBits = layout.fields().stream().mapToInt(Field::bits).sum();
    timeShift = totalBits - layout.bits(Role.TIME);
    sequenceBits = layout.bits(Role.SEQUENCE);
    machineBits = layout.bits(Role.MACHINE);
    nodeIdBits = layout.bits(Role.DATACENTER) + machineBits;
    nodeIdShift = shardBits + (sequenceFirst ? 0 : sequenceBits);
    sequenceShift = shardBits + (sequenceFirst ? nodeIdBits : 0);
    sequenceMask = (1L << sequenceBits) - 1;
    epochMillis = layout.epoch().toEpochMilli();
    tickMicros = layout.tick().toNanos() / 1000;
    timeMask = (1L << layout.bits(Role.TIME)) - 1;
    millisecondTicks = tickMicros == 1000;
    ticks = Math.min(1L << (Math.min(totalBits, 63) - timeShift), MAX_MICROS / tickMicros);
  }

  long id(long tickAndSequence, int nodeId) {
    return tickAndSequence >>> sequenceBits << timeShift
        | (tickAndSequence & sequenceMask) << sequenceShift
        | (long) nodeId << nodeIdShift;
  }

  long tickAndSequenceOf(long id) {
    return id >>> timeShift << sequenceBits | (id >>> sequenceShift & sequenceMask);
  }

  int nodeIdOf(long id) {
    return (int) (id >>> nodeIdShift) & ((1 << nodeIdBits) - 1);
  }

  Instant timestampOf(long id) {
    return startOf(id >>> timeShift & timeMask);
  }

  Instant startOf(long tick) {
    if (millisecondTicks) {
      return Instant.ofEpochMilli(epochMillis + tick);
    }
    // A million ticks are whole seconds. Duration.multipliedBy would go through BigDecimal.
    return Instant.ofEpochSecond(
        epochMillis / 1000 + tick / 1_000_000 * tickMicros,
        (epochMillis % 1000 * 1000 + tick % 1_000_000 * tickMicros) * 1000);
  }

  /** Returns the first value of the tick that holds an instant, which is not before the epoch. */
  long tickStartAt(long millis) {
    long tick =
        millisecondTicks ? Math.max(millis - epochMillis, 0) : microsAt(millis) / tickMicros;
    return Math.min(tick, ticks) << sequenceBits;
  }

  /** Returns the first value of the first tick that begins at or after an instant. */
  long tickStartFrom(long millis) {
    return Math.min((microsAt(millis) + tickMicros - 1) / tickMicros, ticks) << sequenceBits;
  }

  /** Returns the start of a value's tick, rounded down. */
  long startMillis(long tickAndSequence) {
    return epochMillis + (tickAndSequence >> sequenceBits) * tickMicros / 1000;
  }

  /** Returns the end of a value's tick, rounded up. */
  long endMillis(long tickAndSequence) {
    return epochMillis + (((tickAndSequence >> sequenceBits) + 1) * tickMicros + 999) / 1000;
  }

  /** Returns a sequence that looks random, and is the same for the same tick and seed. */
  long scatter(long tickAndSequence, long seed) {
    long mixed = (tickAndSequence + seed) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
    mixed = (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
    return (mixed ^ mixed >>> 32) & sequenceMask;
  }

  /** Returns all that decides whether the IDs of two layouts can collide. Stores keep this text. */
  String fingerprint() {
    return "epoch="
        + Instant.ofEpochMilli(epochMillis)
        + " tick="
        + tickMicros
        + "us"
        + " time="
        + (totalBits - timeShift)
        + "@"
        + timeShift
        + " machine="
        + nodeIdBits
        + "@"
        + nodeIdShift
        + " sequence="
        + sequenceBits
        + "@"
        + sequenceShift;
  }

  /** Reads a decimal ID that fits the layout. */
  long read(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      throw Messages.invalid(text, "a Snowflake ID", "expected an unsigned decimal number");
    }
    BigInteger id = new BigInteger(text);
    if (id.bitLength() > totalBits) {
      throw Messages.invalid(
          text,
          "an ID of this layout",
          "it has " + id.bitLength() + " bits, and the layout " + totalBits);
    }
    if (id.longValue() >>> timeShift > MAX_MICROS / tickMicros) {
      throw Messages.invalid(
          text, "an ID of this layout", "its time is over 146,000 years after the epoch");
    }
    return id.longValue();
  }

  private long microsAt(long millis) {
    return Math.min(Math.max(millis - epochMillis, 0), MAX_MICROS / 1000) * 1000;
  }
}
