package dev.idgen.lease;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A key-value store with compare-and-set, which is all that the lease protocol needs. One instance
 * is one namespace.
 *
 * <p>Keys are up to 16 lower-case letters or digits. Values are up to 400 printable ASCII
 * characters, and are opaque to the store. A record never expires and is never deleted. Reads must
 * see every acknowledged write, so they must not go to a replica.
 *
 * <p>Any method may throw, and may have taken effect all the same, even later or twice. The
 * exception's root cause is shown to the operator. The caller retries, so a store need not.
 *
 * <p>Implementations must be thread-safe: methods are called from a few background threads. A call
 * may be slow, for example to connect or to wait for a pool. After five seconds it is sent again
 * while the first attempt continues. An attempt is interrupted when the other has responded, or
 * after a limit of 20 seconds at startup, 60 seconds while running and 5 seconds at shutdown. It
 * should then end soon, so give blocking I/O a timeout.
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
   * @return whether it was written. If that stays false while reads show no other writer, the store
   *     counts as failing.
   */
  boolean compareAndSet(String key, @Nullable String expected, String value) throws Exception;

  /**
   * Returns whether an acknowledged write can be lost, as after a failover or a restore. If so, a
   * holder reads its record twice a second rather than every five seconds, and a new lease is used
   * only after a probation of 1.5 seconds.
   */
  default boolean canForget() {
    return false;
  }

  /** Closes what the store has opened. A later call opens it again. */
  default void disconnect() {}
}
