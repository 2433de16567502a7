package dev.idgen.ulid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.Restartable;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.TimeSource;
import dev.idgen.internal.Base32;
import dev.idgen.internal.Entropy;
import dev.idgen.internal.Instants;
import dev.idgen.internal.Messages;
import dev.idgen.internal.Stamps;
import java.time.Instant;
import java.util.HexFormat;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Generates ULIDs: 26 upper-case characters that hold 48 bits of Unix milliseconds, a 20-bit
 * counter, and 60 bits that are random for each ID.
 *
 * <p>One generator's IDs strictly increase, across threads and whatever the clock does. No call
 * fails or waits for the clock; the only lock is a short one, to refill a thread's randomness.
 */
public final class UlidGenerator implements IdGenerator<String>, Restartable {

  /** Parses ULIDs in either letter case, and gives the bounds of an instant. */
  public static final TimeOrderedScheme<String> SCHEME = new Scheme();

  private final TimeSource time;
  private final Stamps stamps;
  private final RandomGenerator random;

  private UlidGenerator(TimeSource time, RandomGenerator random) {
    this.time = time;
    this.stamps = new Stamps(time, random);
    this.random = random;
  }

  /** Returns a generator that uses the system clock and a cryptographic source. */
  public static UlidGenerator create() {
    return create(TimeSource.system());
  }

  /** Returns a generator that uses the given clock and a cryptographic source. */
  public static UlidGenerator create(TimeSource time) {
    return create(time, new Entropy());
  }

  /**
   * Returns a generator that uses the given sources. Threads that share it share {@code random}.
   */
  public static UlidGenerator create(TimeSource time, RandomGenerator random) {
    return new UlidGenerator(time, random);
  }

  /**
   * Returns the 128 bits of a ULID as a {@code UUID}, for a 16-byte column. They have no UUID
   * version or variant.
   *
   * @throws InvalidIdException if the text is not a ULID, in either letter case
   */
  public static UUID toUuid(String text) {
    UUID bits = Base32.UPPER.decode(text, 0);
    if (bits == null) {
      throw Messages.invalid(
          text,
          "a ULID",
          "expected 26 digits and letters other than I, L, O and U, of which the first is at most"
              + " 7");
    }
    return bits;
  }

  /** Returns the ULID that has the same 128 bits as {@code uuid}. */
  public static String fromUuid(UUID uuid) {
    return Base32.UPPER.encode(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
  }

  @Override
  public String nextId() {
    long fresh = random.nextLong();
    long stamp = stamps.next();
    return Base32.UPPER.encode(stamp >>> 4, stamp << 60 | fresh >>> 4);
  }

  /**
   * Returns a new ID for a past instant, such as the creation time of an existing row. It has 80
   * random bits and no counter, and does not affect the order of {@link #nextId}.
   *
   * @throws IdConfigurationException if the instant is before 1970 or in the future
   */
  public String idAt(Instant instant) {
    long millis = Instants.pastMillis(instant, 0, time.currentMillis());
    return Base32.UPPER.encode(millis << 16 | random.nextLong() >>> 48, random.nextLong());
  }

  @Override
  public void start() {
    stamps.refresh();
  }

  private static final class Scheme implements TimeOrderedScheme<String> {
    private static final HexFormat HEX = HexFormat.of();

    @Override
    public ParsedId parse(String text) {
      UUID bits = toUuid(text);
      long high = bits.getMostSignificantBits();
      return ParsedId.at(Instant.ofEpochMilli(high >>> 16))
          .with(
              "random",
              HEX.toHexDigits((short) high) + HEX.toHexDigits(bits.getLeastSignificantBits()))
          .with("uuid", bits.toString());
    }

    @Override
    public Instant timestampOf(String id) {
      return Instant.ofEpochMilli(toUuid(id).getMostSignificantBits() >>> 16);
    }

    @Override
    public String lowest(Instant instant) {
      return Base32.UPPER.encode(Instants.millis48(instant) << 16, 0);
    }

    @Override
    public String highest(Instant instant) {
      return Base32.UPPER.encode(Instants.millis48(instant) << 16 | 0xffff, -1);
    }
  }
}
