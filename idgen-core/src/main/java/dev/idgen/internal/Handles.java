package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Atomic access to a field, for a hot path that cannot afford a separate object. */
public final class Handles {
  private Handles() {}

  /** Returns the handle of a {@code long} field of the class that made {@code lookup}. */
  public static VarHandle ofLong(MethodHandles.Lookup lookup, String field) {
    try {
      return lookup.findVarHandle(lookup.lookupClass(), field, long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(field, e);
    }
  }
}
