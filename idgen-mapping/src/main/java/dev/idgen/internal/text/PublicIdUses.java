package dev.idgen.internal.text;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.PublicIdForm;
import dev.idgen.publicid.PublicIds;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks what a {@link PublicId} stands on, and the values that pass through it. */
public final class PublicIdUses {
  private PublicIdUses() {}

  /** Throws {@link IdConfigurationException} for an annotation in a class that cannot work. */
  public static void check(Class<?> type) {
    Members.declarations(type).forEach(PublicIdUses::checkDeclaration);
  }

  private static void checkDeclaration(AnnotatedElement element) {
    PublicId publicId = element.getAnnotation(PublicId.class);
    if (publicId == null) {
      return;
    }
    String where;
    if (element instanceof Parameter parameter) {
      where = "a parameter of " + Members.nameOf(parameter.getDeclaringExecutable());
      PublicIdForm.requireText(parameter.getParameterizedType(), where);
    } else {
      where = Members.nameOf((Member) element);
      PublicIdForm.requireText(
          element instanceof Method method && isFluentSetter(method)
              ? method.getGenericParameterTypes()[0]
              : Members.typeOf((Member) element),
          where);
    }
    PublicIdForm.checkPrefix(publicId.value(), where);
  }

  private static boolean isFluentSetter(Method method) {
    return method.getParameterCount() == 1
        && method.getDeclaringClass().isAssignableFrom(method.getReturnType());
  }

  /**
   * Checks a text, or a container of texts, that a client has sent.
   *
   * @param annotation null if the prefix is not known
   * @throws InvalidIdException if a text has another form or prefix
   */
  public static void checkReceived(@Nullable PublicId annotation, @Nullable Object value) {
    if (value instanceof String text) {
      if (annotation == null) {
        PublicIds.SCHEME.parse(text);
      } else {
        PublicIdForm.check(annotation.value(), text);
      }
    } else if (value instanceof Iterable<?> texts) {
      texts.forEach(text -> checkReceived(annotation, text));
    } else if (value instanceof Object[] texts) {
      checkReceived(annotation, Arrays.asList(texts));
    } else if (value instanceof Map<?, ?> map) {
      checkReceived(annotation, map.values());
    } else if (value instanceof Optional<?> optional) {
      checkReceived(annotation, optional.orElse(null));
    } else if (value != null) {
      PublicIdForm.requireText(value.getClass(), "a property");
    }
  }

  /** Throws {@link IllegalStateException} unless a value is fit to be shown as public IDs. */
  public static void checkShown(@Nullable PublicId annotation, Object value, String where) {
    try {
      checkReceived(annotation, "".equals(value) ? null : value);
    } catch (InvalidIdException e) {
      throw notShown(e, where);
    }
  }

  /** Returns whether Jackson would call a text, or a container of texts, empty. */
  public static boolean isEmpty(@Nullable Object value) {
    return value == null
        || value.equals("")
        || value.equals(Optional.empty())
        || (value instanceof Iterable<?> texts && !texts.iterator().hasNext())
        || (value instanceof Object[] array && array.length == 0)
        || (value instanceof Map<?, ?> map && map.isEmpty());
  }

  /** Has no {@link InvalidIdException} as its cause, because that would blame the client. */
  static IllegalStateException notShown(InvalidIdException invalid, String where) {
    return new IllegalStateException(
        "%s cannot be shown. %s If your own SQL has read it, convert it with PublicIds.encode."
            .formatted(where, invalid.getMessage()));
  }
}
