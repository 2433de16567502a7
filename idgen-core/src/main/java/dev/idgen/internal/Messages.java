package dev.idgen.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import java.net.ConnectException;

/** Builds error messages in which a user's text stays text. */
public final class Messages {
  private static final int MAX_QUOTED = 120;

  private Messages() {}

  /** Quotes a text on one line, with control characters escaped, and cuts it if it is long. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (char c : text.substring(0, Math.min(text.length(), MAX_QUOTED)).toCharArray()) {
      boolean printable = (c >= ' ' && c <= '~') || Character.isLetterOrDigit(c);
      quoted.append(printable ? String.valueOf(c) : "\\u%04x".formatted((int) c));
    }
    return quoted.append(text.length() > MAX_QUOTED ? "...'" : "'").toString();
  }

  /** Returns the error for a text that is not {@code what}, such as "a ULID". */
  public static InvalidIdException invalid(String text, String what, String reason) {
    return new InvalidIdException("%s is not %s: %s.".formatted(quote(text), what, reason));
  }

  /** Rejects a value outside {@code min..max}. */
  public static void checkRange(String what, long value, long min, long max, String remedy) {
    if (value < min || value > max) {
      throw new IdConfigurationException(
          what + " is " + value + ", but must be from " + min + " to " + max + ".", remedy);
    }
  }

  /** Returns the deepest cause of a failure, on one line, with the address if it has none. */
  public static String rootCause(Throwable failure) {
    Throwable wrapper = null;
    Throwable root = failure;
    while (root.getCause() != null) {
      wrapper = root;
      root = root.getCause();
    }
    // The JDK does not say who refused. The client that wraps its exception does.
    String where =
        wrapper != null && root instanceof ConnectException
            ? " (" + wrapper.getMessage() + ")"
            : "";
    return (root + where).replaceAll("\\s+", " ");
  }
}
