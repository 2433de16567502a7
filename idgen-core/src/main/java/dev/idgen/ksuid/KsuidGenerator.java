package dev.idgen.ksuid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.ParsedId;
import dev.idgen.Restartable;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.TimeSource;
import dev.idgen.internal.Base62;
import dev.idgen.internal.Entropy;
import dev.idgen.internal.Instants;
import dev.idgen.internal.Messages;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.random.RandomGenerator;

/**
 * Generates KSUIDs: 27 characters that hold 32 bits of seconds and 128 random bits. They sort by
 * the second, under a binary collation, and have no order within one.
 */
public final class KsuidGenerator implements IdGenerator<String>, Restartable {

  /** Parses KSUIDs, and gives the bounds of an instant. */
  public static final TimeOrderedScheme<String> SCHEME = new Scheme();

  private static final long EPOCH_SECONDS = 1_400_000_000;

  private final TimeSource time;
  private final RandomGenerator random;

  private KsuidGenerator(TimeSource time, RandomGenerator random) {
    this.time = time;
    this.random = random;
  }

  /** Returns a generator that uses the system clock and a cryptographic source. */
  public static KsuidGenerator create() {
    return create(TimeSource.system());
  }

  /** Returns a generator that uses the given clock and a cryptographic source. */
  public static KsuidGenerator create(TimeSource time) {
    return create(time, new Entropy());
  }

  /**
   * Returns a generator that uses the given sources. Threads that share it share {@code random}.
   */
  public static KsuidGenerator create(TimeSource time, RandomGenerator random) {
    return new KsuidGenerator(time, random);
  }

  @Override
  public String nextId() {
    return encode(Instant.ofEpochMilli(time.currentMillis()), random.nextLong(), random.nextLong());
  }

  /**
   * Returns a new ID for a past instant, such as the creation time of an existing row.
   *
   * @throws IdConfigurationException if the instant is before 2014-05-13T16:53:20Z, which is the
   *     KSUID epoch, or in the future
   */
  public String idAt(Instant instant) {
    long millis = Instants.pastMillis(instant, EPOCH_SECONDS * 1000, time.currentMillis());
    return encode(Instant.ofEpochMilli(millis), random.nextLong(), random.nextLong());
  }

  @Override
  public void start() {
    Entropy.reseed(random);
  }

  private static String encode(Instant instant, long high, long low) {
    int seconds = Instants.seconds32(instant, EPOCH_SECONDS);
    return Base62.encode(
        ByteBuffer.allocate(20).putInt(seconds).putLong(high).putLong(low).array(), 27);
  }

  private static final class Scheme implements TimeOrderedScheme<String> {
    @Override
    public ParsedId parse(String text) {
      byte[] bytes = read(text);
      return ParsedId.at(timeOf(bytes)).with("payload", HexFormat.of().formatHex(bytes, 4, 20));
    }

    @Override
    public Instant timestampOf(String id) {
      return timeOf(read(id));
    }

    private byte[] read(String text) {
      byte[] bytes = text.length() == 27 ? Base62.decode(text, 0, 20) : null;
      if (bytes == null) {
        throw Messages.invalid(
            text, "a KSUID", "expected 27 digits and letters, up to " + highest(Instant.MAX));
      }
      return bytes;
    }

    private static Instant timeOf(byte[] bytes) {
      return Instant.ofEpochSecond(
          EPOCH_SECONDS + Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt(0)));
    }

    @Override
    public String lowest(Instant instant) {
      return encode(instant, 0, 0);
    }

    @Override
    public String highest(Instant instant) {
      return encode(instant, -1, -1);
    }
  }
}
