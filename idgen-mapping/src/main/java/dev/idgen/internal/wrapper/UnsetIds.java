package dev.idgen.internal.wrapper;

import org.jspecify.annotations.Nullable;

/** Decides whether an attribute of a declared type still needs an ID. */
public final class UnsetIds {
  private UnsetIds() {}

  /**
   * Returns whether a value is null, a primitive's 0, or the empty string that a form posts for a
   * blank field. A typed ID is unset if it holds null or an empty string.
   */
  public static boolean isUnset(Class<?> type, @Nullable Object attribute) {
    Object value = valueOf(type, attribute);
    return value == null || value.equals("") || (type.isPrimitive() && value.equals(0L));
  }

  /**
   * Returns whether a value is the 0 that clients post for a new object. No new row may get it as
   * its key, because the next such client would overwrite that row.
   */
  public static boolean isZero(Class<?> type, @Nullable Object attribute) {
    Object value = valueOf(type, attribute);
    return value != null && (value.equals(0L) || value.equals("0"));
  }

  private static @Nullable Object valueOf(Class<?> type, @Nullable Object attribute) {
    return attribute != null && WrapperType.isWrapper(type)
        ? WrapperType.of(type).unwrap(attribute)
        : attribute;
  }
}
