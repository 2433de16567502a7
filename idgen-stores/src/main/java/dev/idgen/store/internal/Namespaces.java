package dev.idgen.store.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import java.util.Locale;
import java.util.regex.Pattern;

/** The name of a pool of machine IDs, in the one form in which every store keeps it. */
public final class Namespaces {
  public static final String DEFAULT = "default";

  private static final Pattern FORM = Pattern.compile("[a-z0-9][a-z0-9._-]{0,62}");

  private Namespaces() {}

  /** Returns the name in lower case and without surrounding blanks, or throws if it is invalid. */
  public static String normalize(String namespace) {
    String name = namespace.strip().toLowerCase(Locale.ROOT);
    if (!FORM.matcher(name).matches()) {
      throw new IdConfigurationException(
          "The lease namespace (idgen.lease.namespace) is "
              + Messages.quote(name)
              + ", but must be 1 to 63 letters, digits, dots, hyphens and underscores.",
          "Use a name such as 'orders'.");
    }
    return name;
  }
}
