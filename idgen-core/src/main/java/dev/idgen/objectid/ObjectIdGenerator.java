package dev.idgen.objectid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.ParsedId;
import dev.idgen.Restartable;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.TimeSource;
import dev.idgen.internal.Instants;
import dev.idgen.internal.Messages;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/**
 * Generates MongoDB ObjectIds, as 24 hex digits: 32 bits of Unix seconds, 40 random bits that stand
 * for this generator, and a 24-bit counter that starts at random. They sort by the second.
 *
 * <p>When the counter wraps it carries into the random part, so no rate and no clock change makes
 * one generator repeat itself.
 */
public final class ObjectIdGenerator implements IdGenerator<String>, Restartable {

  /** Parses ObjectIds in either letter case, and gives the bounds of an instant. */
  public static final TimeOrderedScheme<String> SCHEME = new Scheme();

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final TimeSource time;
  private final RandomGenerator random;
  private final AtomicLong tail;

  private ObjectIdGenerator(TimeSource time, RandomGenerator random) {
    this.time = time;
    this.random = random;
    this.tail = new AtomicLong(random.nextLong());
  }

  /** Returns a generator that uses the system clock and a cryptographic source. */
  public static ObjectIdGenerator create() {
    return create(TimeSource.system());
  }

  /** Returns a generator that uses the given clock and a cryptographic source. */
  public static ObjectIdGenerator create(TimeSource time) {
    return create(time, new SecureRandom());
  }

  /** Returns a generator that uses the given sources. */
  public static ObjectIdGenerator create(TimeSource time, RandomGenerator random) {
    return new ObjectIdGenerator(time, random);
  }

  @Override
  public String nextId() {
    return encode(Instant.ofEpochMilli(time.currentMillis()), tail.getAndIncrement());
  }

  /**
   * Returns a new ID for a past instant, such as the creation time of an existing document. It
   * shares the counter of {@link #nextId}, so the two never return the same ID.
   *
   * @throws IdConfigurationException if the instant is before 1970 or in the future
   */
  public String idAt(Instant instant) {
    long millis = Instants.pastMillis(instant, 0, time.currentMillis());
    return encode(Instant.ofEpochMilli(millis), tail.getAndIncrement());
  }

  @Override
  public void start() {
    tail.set(random.nextLong());
  }

  @SuppressWarnings("deprecation") // This constructor is exact for ASCII, and the fastest.
  private static String encode(Instant instant, long tail) {
    byte[] text = new byte[24];
    LONGS.set(text, 0, hexDigits(Instants.seconds32(instant, 0)));
    LONGS.set(text, 8, hexDigits((int) (tail >>> 32)));
    LONGS.set(text, 16, hexDigits((int) tail));
    return new String(text, 0, 0, text.length);
  }

  /** Spreads the eight digits over a byte each, and turns them all into ASCII at once. */
  private static long hexDigits(int value) {
    long digits = Integer.toUnsignedLong(value);
    digits = (digits | digits << 16) & 0x0000ffff0000ffffL;
    digits = (digits | digits << 8) & 0x00ff00ff00ff00ffL;
    digits = (digits | digits << 4) & 0x0f0f0f0f0f0f0f0fL;
    long letters = (digits + 6 * EACH_BYTE) >>> 4 & EACH_BYTE;
    return digits + '0' * EACH_BYTE + letters * ('a' - '0' - 10);
  }

  private static final class Scheme implements TimeOrderedScheme<String> {
    @Override
    public ParsedId parse(String text) {
      return ParsedId.at(timestampOf(text))
          .with("random", text.substring(8, 18).toLowerCase(Locale.ROOT))
          .with("counter", HexFormat.fromHexDigitsToLong(text, 18, 24));
    }

    @Override
    public Instant timestampOf(String id) {
      boolean valid = id.length() == 24;
      for (int i = 0; valid && i < 24; i++) {
        valid = HexFormat.isHexDigit(id.charAt(i));
      }
      if (!valid) {
        throw Messages.invalid(id, "an ObjectId", "expected 24 hex digits");
      }
      return Instant.ofEpochSecond(HexFormat.fromHexDigitsToLong(id, 0, 8));
    }

    @Override
    public String lowest(Instant instant) {
      return encode(instant, 0);
    }

    @Override
    public String highest(Instant instant) {
      return encode(instant, -1);
    }
  }
}
