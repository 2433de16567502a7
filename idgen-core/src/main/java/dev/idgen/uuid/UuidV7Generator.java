package dev.idgen.uuid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.Restartable;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.TimeSource;
import dev.idgen.internal.Entropy;
import dev.idgen.internal.Instants;
import dev.idgen.internal.Stamps;
import java.time.Instant;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Generates UUIDs of version 7 (RFC 9562): 48 bits of Unix milliseconds, a 20-bit counter, and 54
 * bits that are random for each ID.
 *
 * <p>One generator's IDs strictly increase, across threads and whatever the clock does. No call
 * fails or waits for the clock; the only lock is a short one, to refill a thread's randomness. It
 * needs no machine ID and no store.
 */
public final class UuidV7Generator implements IdGenerator<UUID>, Restartable {

  /** Parses UUIDs of version 7, and gives the bounds of an instant. */
  public static final TimeOrderedScheme<UUID> SCHEME = new UuidV7Scheme();

  private final TimeSource time;
  private final Stamps stamps;
  private final RandomGenerator random;

  private UuidV7Generator(TimeSource time, RandomGenerator random) {
    this.time = time;
    this.stamps = new Stamps(time, random);
    this.random = random;
  }

  /** Returns a generator that uses the system clock and a cryptographic source. */
  public static UuidV7Generator create() {
    return create(TimeSource.system());
  }

  /** Returns a generator that uses the given clock and a cryptographic source. */
  public static UuidV7Generator create(TimeSource time) {
    return create(time, new Entropy());
  }

  /**
   * Returns a generator that uses the given sources. Threads that share it share {@code random}.
   */
  public static UuidV7Generator create(TimeSource time, RandomGenerator random) {
    return new UuidV7Generator(time, random);
  }

  @Override
  public UUID nextId() {
    long fresh = random.nextLong(); // First, so that its loads overlap the reading of the clock.
    long stamp = stamps.next();
    return UuidV7Scheme.of(stamp >>> Stamps.COUNTER_BITS, stamp >>> 8, stamp << 54 | fresh >>> 10);
  }

  /**
   * Returns a new ID for a past instant, such as the creation time of an existing row. It has 74
   * random bits and no counter, and does not affect the order of {@link #nextId}.
   *
   * @throws IdConfigurationException if the instant is before 1970 or in the future
   */
  public UUID idAt(Instant instant) {
    long millis = Instants.pastMillis(instant, 0, time.currentMillis());
    return UuidV7Scheme.of(millis, random.nextLong(), random.nextLong());
  }

  @Override
  public void start() {
    stamps.refresh();
  }
}
