package dev.idgen.lease;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A key-value store with compare-and-set, which is all that the lease protocol needs. One instance
 * is one namespace.
 *
 * <p>Keys are up to 16 lower-case letters or digits. Values are up to 400 printable ASCII
 * characters, and are opaque to the store. A record never expires and is never deleted.
 *
 * <p>Any method may throw, and may have taken effect all the same, even later or twice. Methods are
 * called from background threads, and a call that takes over two seconds is interrupted and
 * abandoned; it should then end soon.
 */
public interface LeaseStore {

  /** Returns a short name for logs and the actuator, such as {@code redis}. */
  String name();

  /** Returns every record. */
  Map<String, String> list() throws Exception;

  /** Returns one record, or null if it has never been written. */
  @Nullable String read(String key) throws Exception;

  /**
   * Writes {@code value} in one atomic step, if the record holds {@code expected}.
   *
   * @param expected what was read, or null if the record must not exist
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
