package dev.idgen.store.jdbc.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Keeps a fetch from overtaking the repair of a counter. After a failover or a restore, the holder
 * of a lost block writes it back as soon as it reaches the database. So a process fetches only from
 * a database that has been writable, with no break, for longer than that takes.
 */
final class Probation {
  private static final long LENGTH_NANOS = MILLISECONDS.toNanos(1_500);

  /** A holder asks every second. A longer silence may hide a failover that a pool has absorbed. */
  static final long MAX_SILENCE_NANOS = SECONDS.toNanos(3);

  private boolean inContact;
  private long sinceNanos;
  private long lastContactNanos;

  /**
   * Notes that the database is writable, and returns the nanoseconds left to wait.
   *
   * @param ageMillis for how long it is known to have been so, with all its commits
   */
  synchronized long begin(long ageMillis) {
    long now = System.nanoTime();
    long since = now - Math.min(MILLISECONDS.toNanos(ageMillis), LENGTH_NANOS);
    if (!isUnbroken(now) || since - sinceNanos < 0) {
      sinceNanos = since;
    }
    inContact = true;
    lastContactNanos = now;
    return sinceNanos + LENGTH_NANOS - now;
  }

  /** Notes an answer. It may be a replica's, so it only continues a contact. */
  synchronized void answered() {
    long now = System.nanoTime();
    inContact = isUnbroken(now);
    lastContactNanos = now;
  }

  synchronized void failed() {
    inContact = false;
  }

  synchronized boolean isOver() {
    long now = System.nanoTime();
    return isUnbroken(now) && now - sinceNanos >= LENGTH_NANOS;
  }

  private boolean isUnbroken(long now) {
    return inContact && now - lastContactNanos <= MAX_SILENCE_NANOS;
  }
}
