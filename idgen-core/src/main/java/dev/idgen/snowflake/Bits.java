package dev.idgen.snowflake;

import dev.idgen.internal.Messages;
import dev.idgen.snowflake.SnowflakeLayout.Field;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.math.BigInteger;
import java.time.Instant;

/**
 * A layout's arithmetic, worked out once. A <em>word</em> is a tick above a sequence, so that
 * counting past a full sequence reaches the next tick. A <em>number</em> is a datacenter above a
 * machine ID.
 */
final class Bits {
  /** Keeps every sum of microseconds within a long. It is about 146,000 years. */
  private static final long MAX_MICROS = 1L << 62;

  final int timeShift;
  final int sequenceBits;
  final int machineBits;

  /** How many ticks can be minted. */
  final long ticks;

  private final int totalBits;
  private final int numberBits;
  private final int numberShift;
  private final int sequenceShift;
  private final long sequenceMask;
  private final long epochMillis;
  private final long tickMicros;

  Bits(SnowflakeLayout layout) {
    boolean sequenceFirst = layout.fields().get(1).role() == Role.SEQUENCE;
    int shardBits = layout.bits(Role.SHARD);
    totalBits = layout.fields().stream().mapToInt(Field::bits).sum();
    timeShift = totalBits - layout.bits(Role.TIME);
    sequenceBits = layout.bits(Role.SEQUENCE);
    machineBits = layout.bits(Role.MACHINE);
    numberBits = layout.bits(Role.DATACENTER) + machineBits;
    numberShift = shardBits + (sequenceFirst ? 0 : sequenceBits);
    sequenceShift = shardBits + (sequenceFirst ? numberBits : 0);
    sequenceMask = (1L << sequenceBits) - 1;
    epochMillis = layout.epoch().toEpochMilli();
    tickMicros = layout.tick().toNanos() / 1000;
    ticks = Math.min(1L << (Math.min(totalBits, 63) - timeShift), MAX_MICROS / tickMicros);
  }

  long id(long word, int number) {
    return word >>> sequenceBits << timeShift
        | (word & sequenceMask) << sequenceShift
        | (long) number << numberShift;
  }

  long wordOf(long id) {
    return id >>> timeShift << sequenceBits | (id >>> sequenceShift & sequenceMask);
  }

  int numberOf(long id) {
    return (int) (id >>> numberShift) & ((1 << numberBits) - 1);
  }

  /** Returns the first word of the tick that holds an instant, which is not before the epoch. */
  long wordAt(long millis) {
    return Math.min(microsAt(millis) / tickMicros, ticks) << sequenceBits;
  }

  /** Returns the first word of the first tick that begins at or after an instant. */
  long wordFrom(long millis) {
    return Math.min((microsAt(millis) + tickMicros - 1) / tickMicros, ticks) << sequenceBits;
  }

  /** Returns the start of a word's tick, rounded down. */
  long startMillis(long word) {
    return epochMillis + (word >> sequenceBits) * tickMicros / 1000;
  }

  /** Returns the end of a word's tick, rounded up. */
  long endMillis(long word) {
    return epochMillis + (((word >> sequenceBits) + 1) * tickMicros + 999) / 1000;
  }

  /** Returns a sequence that looks random, and is the same for the same tick and number. */
  long scatter(long word, int number) {
    long mixed = (word + number) * 0x9e3779b97f4a7c15L;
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
        + numberBits
        + "@"
        + numberShift
        + " sequence="
        + sequenceBits
        + "@"
        + sequenceShift;
  }

  /** Reads a decimal ID that fits the layout. */
  long read(String text) {
    if (!text.matches("[0-9]{1,256}")) {
      throw Messages.invalid(text, "a Snowflake ID", "that is a decimal number with no sign");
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
