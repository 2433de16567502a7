package dev.idgen.internal.wrapper;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A valid {@link IdWrapper} type: a record, a class, or a Kotlin data class or value class. */
public final class WrapperType {
  private static final Set<Class<?>> VALUE_TYPES = Set.of(Long.class, UUID.class, String.class);
  private static final ClassValue<WrapperType> CACHE =
      new ClassValue<>() {
        @Override
        protected WrapperType computeValue(Class<?> type) {
          return new WrapperType(type);
        }
      };

  private final Class<?> type;
  private final Field field;
  private final Class<?> valueType;
  private final Constructor<?> constructor;

  /** Holds the {@code init} blocks of a Kotlin value class, which its constructor does not run. */
  private final @Nullable Method initializer;

  private final @Nullable String publicIdPrefix;

  private WrapperType(Class<?> type) {
    this.type = type;
    if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
      throw invalid(
          "it is not a record or a concrete class", "Annotate a record or a concrete class.");
    }
    field = onlyField();
    valueType = boxed(Members.resolve(field.getGenericType(), type));
    if (!VALUE_TYPES.contains(valueType)) {
      throw invalid(
          "its value is of type " + field.getGenericType().getTypeName(),
          "Use a long, a UUID or a String.");
    }
    constructor = valueConstructor();
    initializer =
        Members.methods(type)
            .filter(method -> method.getName().equals("constructor-impl"))
            .filter(method -> List.of(method.getParameterTypes()).equals(List.of(field.getType())))
            .findFirst()
            .orElse(null);
    publicIdPrefix = findPublicIdPrefix();
    field.setAccessible(true);
    constructor.setAccessible(true);
    if (initializer != null) {
      initializer.setAccessible(true);
    }
  }

  public static boolean isWrapper(Class<?> type) {
    return type.isAnnotationPresent(IdWrapper.class);
  }

  /** Returns whether a class is a typed ID whose value is a public ID. */
  public static boolean isPublic(Class<?> type) {
    return isWrapper(type) && of(type).publicIdPrefix() != null;
  }

  /**
   * Returns the model of a type, or null if the type is not annotated.
   *
   * @throws IdConfigurationException with the reason, if it is annotated but cannot be a wrapper
   */
  public static @Nullable WrapperType find(Class<?> type) {
    return isWrapper(type) ? of(type) : null;
  }

  /**
   * Returns the model of an annotated type.
   *
   * @throws IdConfigurationException with the reason, if it cannot be a wrapper
   */
  public static WrapperType of(Class<?> type) {
    return CACHE.get(type);
  }

  public Class<?> type() {
    return type;
  }

  public String fieldName() {
    return field.getName();
  }

  /** Returns {@code Long}, {@code UUID} or {@code String}, and never a primitive type. */
  public Class<?> valueType() {
    return valueType;
  }

  /** Returns the prefix of the value's {@link PublicId}, or null if it has none. */
  public @Nullable String publicIdPrefix() {
    return publicIdPrefix;
  }

  /**
   * Wraps a {@link #valueType()}. An exception from the type's own validation passes through.
   *
   * @throws InvalidIdException if a public ID's text has another form or prefix
   */
  public Object wrap(Object value) {
    checkForm(value);
    try {
      return constructor.newInstance(initializer == null ? value : initializer.invoke(null, value));
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException rejected
          ? rejected
          : new IllegalStateException(e);
    }
  }

  /**
   * Returns the value, which is null only if the application has wrapped a null.
   *
   * @throws InvalidIdException if a public ID's text is not empty, and has another form or prefix
   */
  public @Nullable Object unwrap(Object wrapper) {
    try {
      Object value = field.get(wrapper);
      if (!"".equals(value)) {
        checkForm(value);
      }
      return value;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private void checkForm(@Nullable Object value) {
    if (publicIdPrefix != null && value instanceof String text) {
      PublicIdForm.check(publicIdPrefix, text);
    }
  }

  private Field onlyField() {
    int notState = Modifier.STATIC | Modifier.TRANSIENT;
    List<Field> fields =
        Members.fields(type)
            .filter(each -> !each.isSynthetic() && (each.getModifiers() & notState) == 0)
            .toList();
    if (fields.size() != 1) {
      throw invalid(
          "it has "
              + fields.size()
              + " instance fields "
              + fields.stream().map(Field::getName).toList(),
          "Give it exactly one: a long, a UUID or a String.");
    }
    return fields.get(0);
  }

  private Constructor<?> valueConstructor() {
    return Stream.of(type.getDeclaredConstructors())
        .filter(c -> c.getParameterCount() == 1 && boxed(c.getParameterTypes()[0]) == valueType)
        .findFirst()
        .orElseThrow(
            () ->
                invalid(
                    "it has no constructor that takes only its " + valueType.getSimpleName(),
                    "Add that constructor. A nested class must be static."));
  }

  private @Nullable String findPublicIdPrefix() {
    List<String> prefixes =
        Members.declarations(type)
            .map(member -> member.getAnnotation(PublicId.class))
            .filter(Objects::nonNull)
            .map(publicId -> requireNonNull(publicId).value())
            .distinct()
            .toList();
    if (prefixes.isEmpty()) {
      return null;
    }
    if (prefixes.size() > 1) {
      throw invalid("it has the @PublicId prefixes " + prefixes, "Keep one.");
    }
    PublicIdForm.requireText(valueType, "the value of " + type.getName());
    return PublicIdForm.checkPrefix(prefixes.get(0), type.getName());
  }

  private static Class<?> boxed(Class<?> type) {
    return type == long.class ? Long.class : type;
  }

  private IdConfigurationException invalid(String reason, String remedy) {
    return new IdConfigurationException(
        type.getName() + " cannot be an @IdWrapper: " + reason + ".", remedy);
  }
}
