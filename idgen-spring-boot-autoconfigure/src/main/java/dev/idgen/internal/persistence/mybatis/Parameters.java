package dev.idgen.internal.persistence.mybatis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the objects that a statement was called with. */
final class Parameters {
  private Parameters() {}

  /**
   * Returns a value and all that its collections, arrays and maps hold, each once. MyBatis passes
   * several parameters as a map, which holds each of them under several names.
   */
  static List<Object> objectsIn(@Nullable Object value) {
    List<Object> found = new ArrayList<>();
    collect(value, Collections.newSetFromMap(new IdentityHashMap<>()), found);
    return found;
  }

  /** Returns whether the mapper's method has more than one parameter. */
  static boolean areSeveral(Object parameter) {
    return parameter instanceof Map<?, ?> named && named.containsKey("param2");
  }

  private static void collect(@Nullable Object value, Set<Object> seen, List<Object> found) {
    if (value != null && seen.add(value)) {
      found.add(value);
      elementsOf(value).forEach(element -> collect(element, seen, found));
    }
  }

  private static Collection<?> elementsOf(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.values();
    }
    if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    return value instanceof Collection<?> collection ? collection : List.of();
  }
}
