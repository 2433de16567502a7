package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * An atomic long alone on its cache line, so that writing it slows no reader of another field. The
 * padding is fields and not an array, whose length would be one more line to load. HotSpot keeps
 * fields of one size in the order of their declaration.
 */
@SuppressWarnings({"UnusedVariable", "MultiVariableDeclaration"})
public final class PaddedLong {
  private static final VarHandle VALUE = Handles.ofLong(MethodHandles.lookup(), "value");
  private static final VarHandle TALLY = Handles.ofLong(MethodHandles.lookup(), "tally");

  private long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14;
  private volatile long value;
  private volatile long tally;
  private long z0, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14;

  public PaddedLong(long value) {
    this.value = value;
  }

  public long get() {
    return value;
  }

  public long incrementAndGet() {
    return (long) VALUE.getAndAdd(this, 1L) + 1;
  }

  public long getAndSet(long next) {
    return (long) VALUE.getAndSet(this, next);
  }

  public boolean compareAndSet(long expected, long next) {
    return VALUE.compareAndSet(this, expected, next);
  }

  /** Returns a second counter on the same line, for a writer that changes both. It starts at 0. */
  public long tally() {
    return tally;
  }

  public void addToTally(long amount) {
    var unused = (long) TALLY.getAndAdd(this, amount);
  }
}
