package dev.idgen.autoconfigure.properties;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where the machine ID comes from.
 *
 * @param source Where the machine ID comes from.
 * @param value Fixed machine ID, which no other running process may have.
 * @param datacenter Value of the datacenter field. It splits the default layout into 41/5/5/12.
 * @param offset Added to a StatefulSet ordinal, so that several sets or clusters stay apart.
 * @param podName Name of this pod. Defaults to POD_NAME, then HOSTNAME.
 */
public record MachineIdProperties(
    @DefaultValue("auto") Source source,
    @Nullable Integer value,
    @Nullable Integer datacenter,
    @DefaultValue("0") int offset,
    @Nullable String podName) {

  /** The values of {@code idgen.machine-id.source}. */
  public enum Source {
    AUTO,
    FIXED,
    STATEFULSET,
    LEASE
  }
}
