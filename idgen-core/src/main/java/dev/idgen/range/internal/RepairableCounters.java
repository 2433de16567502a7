package dev.idgen.range.internal;

/** A range store whose counters can fall back, as after a failover, and that can restore them. */
public interface RepairableCounters {

  /** Returns whether a committed allocation can be lost. It does not block. */
  boolean canForget();

  /** Raises each counter that is below the end of a block that this store has allocated. */
  void repair() throws Exception;

  /** Closes the connection that {@link #repair} keeps open. It does not wait for a running call. */
  void disconnect();
}
