package dev.idgen.internal.text;

import static java.util.Objects.requireNonNull;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.SnowflakeId;
import java.lang.annotation.Annotation;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which {@code long} values are JSON strings, for Jackson 2 and 3. */
public final class JsonLongs {
  /** JavaScript's {@code Number.MAX_SAFE_INTEGER}. */
  private static final long MAX_SAFE = (1L << 53) - 1;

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

  /** Returns whether Jackson reads or writes the type as longs, with no serializer per element. */
  public static boolean holdsLongs(Class<?> type) {
    return AnnotatedIds.isId(type) || type == AtomicLong.class || ignoresFormat(type);
  }

  /** Returns whether Jackson writes numbers for the type even if {@link IdAsString} says not to. */
  public static boolean ignoresFormat(Class<?> type) {
    return type == long[].class || type == OptionalLong.class;
  }

  /** Returns the message for an ID that a client has sent as a floating-point number. */
  public static String rounded(String text) {
    return requireNonNull(IdFormat.notALong(text).getMessage());
  }
}
