package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** An atomic long alone on its cache line, so that writing it slows no reader of another field. */
public final class PaddedLong {
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int MIDDLE = 15;

  private final long[] cells = new long[2 * MIDDLE + 1];

  public PaddedLong(long value) {
    cells[MIDDLE] = value;
  }

  public long get() {
    return (long) CELL.getVolatile(cells, MIDDLE);
  }

  public long incrementAndGet() {
    return (long) CELL.getAndAdd(cells, MIDDLE, 1L) + 1;
  }

  public long getAndSet(long value) {
    return (long) CELL.getAndSet(cells, MIDDLE, value);
  }

  public boolean compareAndSet(long expected, long value) {
    return CELL.compareAndSet(cells, MIDDLE, expected, value);
  }
}
