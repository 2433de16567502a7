package dev.idgen.snowflake;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.snowflake.SnowflakeLayout.Field;
import dev.idgen.snowflake.SnowflakeLayout.Role;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;

/** Validates a layout. */
final class LayoutRules {
  private static final String BITS_REMEDY = "Change the idgen.snowflake.*-bits.";

  private LayoutRules() {}

  static void check(Instant epoch, Duration tick, List<Field> fields) {
    if (epoch.isBefore(Instant.EPOCH)
        || epoch.isAfter(Instant.parse("9999-12-31T00:00:00Z"))
        || !epoch.equals(epoch.truncatedTo(ChronoUnit.MILLIS))) {
      throw new IdConfigurationException(
          "The epoch is " + epoch + ", but must be a whole millisecond from 1970 to 9999.",
          "Set idgen.snowflake.epoch to a date such as 2024-01-01.");
    }
    if (tick.compareTo(Duration.ZERO) <= 0
        || tick.compareTo(Duration.ofSeconds(1)) > 0
        || tick.toNanos() % 1000 != 0) {
      throw new IdConfigurationException(
          "The tick is " + tick + ", but must be whole microseconds, from 1us to 1s.",
          "Set idgen.snowflake.tick to a value such as 1ms.");
    }
    String order =
        fields.stream().map(field -> field.role().name()).collect(Collectors.joining(" "));
    if (!order.matches(
        "TIME( SEQUENCE( DATACENTER)? MACHINE|( DATACENTER)? MACHINE( SEQUENCE)?)( SHARD)?")) {
      throw new IdConfigurationException(
          "The layout is "
              + describe(fields)
              + ", but needs time first, a machine of at least 1 bit after any datacenter, and any"
              + " shard last.",
          BITS_REMEDY);
    }
    int total = 0;
    int node = 0;
    for (Field field : fields) {
      int max = field.role() == Role.SHARD ? 30 : 62;
      Messages.checkRange("The width of " + field.name(), field.bits(), 1, max, BITS_REMEDY);
      total += field.bits();
      node += field.role() == Role.DATACENTER || field.role() == Role.MACHINE ? field.bits() : 0;
    }
    Messages.checkRange("The sum of the bits in " + describe(fields), total, 2, 64, BITS_REMEDY);
    Messages.checkRange("The sum of the datacenter and machine bits", node, 1, 30, BITS_REMEDY);
  }

  static String describe(List<Field> fields) {
    return fields.stream()
        .map(field -> field.name() + " " + field.bits())
        .collect(Collectors.joining("/"));
  }
}
