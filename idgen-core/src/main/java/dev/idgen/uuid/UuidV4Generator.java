package dev.idgen.uuid;

import dev.idgen.IdGenerator;
import dev.idgen.IdScheme;
import dev.idgen.Restartable;
import dev.idgen.internal.Entropy;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Generates UUIDs of version 4 (RFC 9562): 122 random bits, with no time and no order. */
public final class UuidV4Generator implements IdGenerator<UUID>, Restartable {

  /** Parses UUIDs of version 4. */
  public static final IdScheme SCHEME = Uuids.version(4);

  private final RandomGenerator random;

  private UuidV4Generator(RandomGenerator random) {
    this.random = random;
  }

  /** Returns a generator that uses a cryptographic source. */
  public static UuidV4Generator create() {
    return create(new Entropy());
  }

  /** Returns a generator that uses the given source. Threads that share it share {@code random}. */
  public static UuidV4Generator create(RandomGenerator random) {
    return new UuidV4Generator(random);
  }

  @Override
  public UUID nextId() {
    return new UUID(
        (random.nextLong() & ~0xf000L) | 0x4000, Long.MIN_VALUE | random.nextLong() >>> 2);
  }

  @Override
  public void start() {
    Entropy.reseed(random);
  }
}
