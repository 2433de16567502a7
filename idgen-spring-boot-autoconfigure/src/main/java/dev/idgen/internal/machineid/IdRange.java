package dev.idgen.internal.machineid;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Machine IDs or node IDs, with both ends included. */
record IdRange(int lowest, int highest) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:[-\u2013]\\s*(\\d{1,9})\\s*)?");

  /** Reads {@code idgen.lease.range}, which may be unset. */
  static Optional<IdRange> parse(@Nullable String text, int maxMachineId) {
    if (text == null || text.isBlank()) {
      return Optional.empty();
    }
    Matcher ends = FORM.matcher(text);
    if (!ends.matches()) {
      throw new IdConfigurationException(
          "idgen.lease.range is " + Messages.quote(text) + ", but must be two numbers as lo-hi.",
          "Set it to a value such as 0-" + maxMachineId + ".");
    }
    return Optional.of(
        new IdRange(
            Integer.parseInt(ends.group(1)),
            Integer.parseInt(requireNonNullElse(ends.group(2), ends.group(1)))));
  }

  IdRange plus(int offset) {
    return new IdRange(lowest + offset, highest + offset);
  }

  boolean contains(int id) {
    return lowest <= id && id <= highest;
  }
}
