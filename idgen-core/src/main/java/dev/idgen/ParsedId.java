package dev.idgen;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The timestamp and fields of an ID.
 *
 * @param timestamp when it was generated, or null if the scheme has no time
 * @param fields its other fields by name, from the most significant. A value is a {@code Long}, or
 *     a {@code String} where a JavaScript number might not hold it.
 */
public record ParsedId(@Nullable Instant timestamp, Map<String, Object> fields) {

  /** Copies the fields, keeping their order. */
  public ParsedId {
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
  }

  /** Returns a result with no fields yet. */
  public static ParsedId at(@Nullable Instant timestamp) {
    return new ParsedId(timestamp, Map.of());
  }

  /** Returns a copy with one more field, a number. */
  public ParsedId with(String name, long value) {
    return withField(name, value >>> 53 == 0 ? (Object) value : Long.toString(value));
  }

  /** Returns a copy with one more field, a string. */
  public ParsedId with(String name, String value) {
    return withField(name, value);
  }

  private ParsedId withField(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(fields);
    more.put(name, value);
    return new ParsedId(timestamp, more);
  }
}
