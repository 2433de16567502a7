package dev.idgen.internal.text;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.Messages;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts a typed ID to its text and back, for every integration. It needs no key. */
public final class IdText {
  private static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private IdText() {}

  /** Frameworks unbox a Kotlin value class and lose its annotations, so it counts as a typed ID. */
  public static boolean isTypedId(Class<?> type) {
    return WrapperType.isWrapper(type)
        || (Stream.of(type.getDeclaredAnnotations())
                .anyMatch(each -> each.annotationType().getName().equals("kotlin.jvm.JvmInline"))
            && Members.declarations(type)
                .anyMatch(
                    member ->
                        member.isAnnotationPresent(PublicId.class)
                            || member.isAnnotationPresent(IdAsString.class)));
  }

  /**
   * Returns the text of a typed ID, or null if it wraps null.
   *
   * @throws IllegalStateException if it should hold a public ID, but holds some other text
   */
  public static @Nullable String print(Object id) {
    try {
      Object value = WrapperType.of(id.getClass()).unwrap(id);
      return value == null ? null : value.toString();
    } catch (InvalidIdException e) {
      throw PublicIdUses.notShown(e, id.getClass().getName());
    }
  }

  /** Replaces each typed ID in a value with its text. A value that holds none stays as it is. */
  public static @Nullable Object printAll(@Nullable Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(IdText::printAll);
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> texts = new LinkedHashMap<>();
      map.forEach((key, content) -> texts.put(key, printAll(content)));
      return texts.equals(map) ? value : texts;
    }
    if (value instanceof Collection || value instanceof Object[]) {
      List<?> elements =
          value instanceof Object[] array
              ? Arrays.asList(array)
              : new ArrayList<>((Collection<?>) value);
      List<@Nullable Object> texts = new ArrayList<>();
      elements.forEach(element -> texts.add(printAll(element)));
      if (texts.equals(elements)) {
        return value;
      }
      return value instanceof Set ? new LinkedHashSet<>(texts) : texts;
    }
    return value != null && isTypedId(value.getClass()) ? print(value) : value;
  }

  /**
   * Returns the typed ID that a text stands for.
   *
   * @throws InvalidIdException if the text is malformed, or the type's constructor rejects it
   */
  public static Object parse(Class<?> type, String text) {
    WrapperType wrapper = WrapperType.of(type);
    Object value = valueOf(wrapper.valueType(), text);
    try {
      return wrapper.wrap(value);
    } catch (InvalidIdException e) {
      throw e;
    } catch (RuntimeException e) {
      InvalidIdException invalid =
          Messages.invalid(
              text, "a valid " + type.getSimpleName(), "its constructor rejects the value");
      invalid.initCause(e); // Not in the message, which a client may see.
      throw invalid;
    }
  }

  /** Returns whether a typed ID's {@code toString()} is its text. */
  public static boolean showsItsText(WrapperType wrapper) {
    Class<?> type = wrapper.type();
    String prefix = wrapper.publicIdPrefix();
    String text = prefix == null ? "1" : prefix + "_" + "0".repeat(22);
    if (wrapper.valueType() == UUID.class) {
      text = "00000000-0000-7000-8000-000000000001";
    }
    try {
      Object sample = parse(type, text);
      return sample.toString().equals(print(sample));
    } catch (RuntimeException rejected) {
      // The method that the compiler writes for a record is final.
      return Members.methods(type)
          .filter(method -> method.getName().equals("toString"))
          .filter(method -> method.getDeclaringClass() != Record.class)
          .map(Method::getModifiers)
          .anyMatch(modifiers -> !type.isRecord() || !Modifier.isFinal(modifiers));
    }
  }

  private static Object valueOf(Class<?> valueType, String text) {
    if (text.isEmpty()) {
      throw Messages.invalid(text, "an ID", "it is empty");
    }
    if (valueType != UUID.class) {
      return valueType == Long.class ? parseLong(text) : text;
    }
    if (!UUID_FORM.matcher(text).matches()) {
      throw Messages.invalid(text, "a UUID", "expected 32 hexadecimal digits, grouped 8-4-4-4-12");
    }
    return UUID.fromString(text);
  }

  /** Reads an ID in decimal, or throws {@link InvalidIdException}. */
  public static long parseLong(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw notALong(text);
    }
  }

  public static InvalidIdException notALong(String text) {
    return Messages.invalid(
        text, "an ID", "expected a whole number that fits a long, with all of its digits");
  }
}
