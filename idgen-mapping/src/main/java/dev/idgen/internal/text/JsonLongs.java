package dev.idgen.internal.text;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.SnowflakeId;
import java.lang.annotation.Annotation;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which {@code long} values are JSON strings, for Jackson 2 and 3. */
public final class JsonLongs {
  /** The width of JavaScript's {@code Number.MAX_SAFE_INTEGER}. */
  public static final int SAFE_BITS = 53;

  private static final long MAX_SAFE = (1L << SAFE_BITS) - 1;

  private JsonLongs() {}

  public static boolean isLarge(long value) {
    return value > MAX_SAFE || value < -MAX_SAFE;
  }

  /** Takes a lookup of a property's annotations. */
  public static boolean areIds(
      Function<Class<? extends Annotation>, @Nullable Annotation> annotations) {
    return annotations.apply(IdAsString.class) != null
        || annotations.apply(SnowflakeId.class) != null;
  }

  /** Returns whether a property asks for a number, whatever else holds for it. */
  public static boolean staysANumber(@Nullable JsonFormat format) {
    return format != null && format.shape().isNumeric();
  }

  /** Returns whether Jackson reads or writes the type as longs, with no serializer per element. */
  public static boolean holdsLongs(Class<?> type) {
    return isLong(type)
        || type == AtomicLong.class
        || type == long[].class
        || type == OptionalLong.class;
  }

  /** Returns whether a member is an ID that stands for its whole class in JSON. */
  public static boolean isJsonValue(
      Function<Class<? extends Annotation>, @Nullable Annotation> annotations, Class<?> type) {
    return isLong(type) && annotations.apply(JsonValue.class) != null && areIds(annotations);
  }

  private static boolean isLong(Class<?> type) {
    return type == long.class || type == Long.class;
  }
}
