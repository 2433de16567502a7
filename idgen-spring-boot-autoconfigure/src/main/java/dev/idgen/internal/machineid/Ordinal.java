package dev.idgen.internal.machineid;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pod's ordinal in its StatefulSet.
 *
 * @param confirmed whether Kubernetes says so. A name alone proves nothing: a Deployment's pod can
 *     end in digits, and with {@code hostNetwork} the host's name is the node's.
 * @param origin where it was read, for the log
 */
record Ordinal(long value, boolean confirmed, String origin) {
  private static final Pattern NAME = Pattern.compile("[^.]+-(\\d{1,18})(\\..*)?");

  /**
   * Reads the downward API's index, else the end of the pod's name.
   *
   * @param podIndex {@code POD_INDEX}, which is empty in a pod of no StatefulSet
   * @param apiServer says whether a StatefulSet owns the named pod, if it knows
   */
  static Optional<Ordinal> find(
      @Nullable String podIndex, String podName, Function<String, Optional<Boolean>> apiServer) {
    if (podIndex != null && !podIndex.isBlank()) {
      if (!podIndex.strip().matches("\\d{1,18}")) {
        throw new IdConfigurationException(
            "POD_INDEX is " + Messages.quote(podIndex) + ", but must be a number from 0.",
            "Set it from the label apps.kubernetes.io/pod-index, or leave it out.");
      }
      return Optional.of(new Ordinal(Long.parseLong(podIndex.strip()), true, "POD_INDEX"));
    }
    Matcher name = NAME.matcher(podName.strip());
    if (!name.matches()) {
      return Optional.empty();
    }
    long value = Long.parseLong(name.group(1));
    return apiServer
        .apply(podName.strip())
        .map(
            owned ->
                owned
                    ? Optional.of(new Ordinal(value, true, "the API server"))
                    : Optional.<Ordinal>empty())
        .orElse(
            Optional.of(new Ordinal(value, false, "the pod's name " + Messages.quote(podName))));
  }
}
