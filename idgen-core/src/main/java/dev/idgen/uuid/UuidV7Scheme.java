package dev.idgen.uuid;

import dev.idgen.ParsedId;
import dev.idgen.TimeOrderedScheme;
import dev.idgen.internal.Instants;
import java.time.Instant;
import java.util.UUID;

/** The bits of a UUID of version 7. */
final class UuidV7Scheme implements TimeOrderedScheme<UUID> {

  /** Takes the lowest 12 bits of {@code randA} and the lowest 62 of {@code randB}. */
  static UUID of(long millis, long randA, long randB) {
    return new UUID(
        millis << 16 | 0x7000 | (randA & 0xfff), Long.MIN_VALUE | (randB & (-1L >>> 2)));
  }

  @Override
  public ParsedId parse(String text) {
    return Uuids.version(7).parse(text);
  }

  @Override
  public Instant timestampOf(UUID id) {
    return Instant.ofEpochMilli(Uuids.requireVersion(id, 7).getMostSignificantBits() >>> 16);
  }

  @Override
  public UUID lowest(Instant instant) {
    return of(Instants.millis48(instant), 0, 0);
  }

  @Override
  public UUID highest(Instant instant) {
    return of(Instants.millis48(instant), -1, -1);
  }
}
