package dev.idgen.snowflake;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The exceptions of a generator that cannot generate an ID. Times are Unix milliseconds. */
final class Errors {
  private Errors() {}

  static IdConfigurationException clockOutsideLayout(
      long nowMillis, long startMillis, long endMillis) {
    return new IdConfigurationException(
        "The clock shows %s, but the layout runs from %s to %s."
            .formatted(
                Instant.ofEpochMilli(nowMillis),
                Instant.ofEpochMilli(startMillis),
                Instant.ofEpochMilli(endMillis)),
        "Correct the system clock, or change idgen.snowflake.epoch or idgen.snowflake.time-bits.");
  }

  static IdUnavailableException clockBehind(long lagMillis, long allowedMillis) {
    return new IdUnavailableException(
        "Clock rollback: the clock stepped back and is %s ms behind, and the policy allows %s ms."
            .formatted(lagMillis, allowedMillis),
        "Try again when it has caught up, or set idgen.clock.on-rollback=continue.");
  }

  static IdUnavailableException stopped() {
    return new IdUnavailableException(
        "The Snowflake generator is stopped.",
        "Generate IDs before it is closed, or start it again.");
  }

  static IdUnavailableException layoutRanOut(long endMillis) {
    return new IdUnavailableException(
        "The Snowflake layout ran out at " + Instant.ofEpochMilli(endMillis) + ".",
        "See 'Changing the layout' in the manual.");
  }

  static IdUnavailableException noMachineId(@Nullable IdUnavailableException leaseProblem) {
    return withLeaseProblem("This process holds no machine ID.", leaseProblem);
  }

  static IdUnavailableException windowEnded(
      long untilMillis, @Nullable IdUnavailableException leaseProblem) {
    return withLeaseProblem(
        "The lease on the machine ID ended at " + Instant.ofEpochMilli(untilMillis) + ".",
        leaseProblem);
  }

  private static IdUnavailableException withLeaseProblem(
      String state, @Nullable IdUnavailableException leaseProblem) {
    return leaseProblem == null
        ? new IdUnavailableException(
            state,
            "A request to the lease store is pending. Retry, and check the store if this persists.")
        : new IdUnavailableException(
            state + " " + leaseProblem.problem(), leaseProblem.remedy(), leaseProblem.getCause());
  }
}
