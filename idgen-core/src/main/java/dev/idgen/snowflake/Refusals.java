package dev.idgen.snowflake;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a caller is told when no ID can be made. Times are Unix milliseconds. */
final class Refusals {
  private Refusals() {}

  static IdConfigurationException clockOutsideLayout(
      long nowMillis, long startMillis, long endMillis) {
    return new IdConfigurationException(
        "The clock shows %s, but the layout runs from %s to %s."
            .formatted(
                Instant.ofEpochMilli(nowMillis),
                Instant.ofEpochMilli(startMillis),
                Instant.ofEpochMilli(endMillis)),
        "Set the clock right, or change idgen.snowflake.epoch or idgen.snowflake.time-bits.");
  }

  static IdUnavailableException clockBehind(long lagMillis, long allowedMillis) {
    return new IdUnavailableException(
        "The clock has stepped back: it is %s ms behind, and the policy allows %s ms."
            .formatted(lagMillis, allowedMillis),
        "Try again when it has caught up, or set idgen.clock.on-rollback=continue.");
  }

  static IdUnavailableException stopped() {
    return new IdUnavailableException(
        "The Snowflake generator is stopped.", "Make IDs before it is closed, or start it again.");
  }

  static IdUnavailableException layoutRanOut(long endMillis) {
    return new IdUnavailableException(
        "The Snowflake layout ran out at " + Instant.ofEpochMilli(endMillis) + ".",
        "See 'Changing the layout' in the manual.");
  }

  static IdUnavailableException noMachineId(@Nullable IdUnavailableException trouble) {
    return withTheStores("This process holds no machine ID.", trouble);
  }

  static IdUnavailableException windowEnded(
      long untilMillis, @Nullable IdUnavailableException trouble) {
    return withTheStores(
        "The window on the machine ID ended at " + Instant.ofEpochMilli(untilMillis) + ".",
        trouble);
  }

  private static IdUnavailableException withTheStores(
      String state, @Nullable IdUnavailableException trouble) {
    return trouble == null
        ? new IdUnavailableException(
            state, "The lease store is being asked: try again, and check the store if this lasts.")
        : new IdUnavailableException(
            state + " " + trouble.problem(), trouble.remedy(), trouble.getCause());
  }
}
