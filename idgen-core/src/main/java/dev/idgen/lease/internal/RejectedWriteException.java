package dev.idgen.lease.internal;

/** A store's compare-and-set returns false although no other process is in the way. */
final class RejectedWriteException extends Exception {
  private static final long serialVersionUID = 1;

  RejectedWriteException(String key) {
    super(
        "its compare-and-set rejects writes to the record '"
            + key
            + "', although its reads show no other writer; check that reads do not go to a replica"
            + " and that this process may write");
  }
}
