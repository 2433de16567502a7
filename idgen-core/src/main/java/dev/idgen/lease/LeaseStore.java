package dev.idgen.lease;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A set of compare-and-set registers, which is all that the lease protocol needs of a store. One
 * instance is one namespace.
 *
 * <p>Keys are up to 16 lower-case letters or digits. Values are up to 400 printable ASCII
 * characters, and mean nothing to the store. A register never expires and is never deleted.
 *
 * <p>Any method may throw, and may have taken effect all the same, even later or twice. Methods are
 * called from background threads, and a call that takes over two seconds is interrupted and given
 * up; it should then end soon.
 */
public interface LeaseStore {

  /** Returns a short name for logs and the actuator, such as {@code redis}. */
  String name();

  /** Returns every register. */
  Map<String, String> list() throws Exception;

  /** Returns one register, or null if it has never been written. */
  @Nullable String read(String key) throws Exception;

  /**
   * Writes {@code value} in one atomic step, if the register holds {@code expected}.
   *
   * @param expected what was read, or null if the register must not exist
   * @return whether it was written
   */
  boolean compareAndSet(String key, @Nullable String expected, String value) throws Exception;

  /** Returns whether a write that was acknowledged can be lost, as in Redis. */
  default boolean canForget() {
    return false;
  }

  /** Closes what the store has opened. A later call opens it again. */
  default void disconnect() {}
}
