package dev.idgen.internal.text;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.WrapperType;
import dev.idgen.publicid.PublicIds;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.KotlinDetector;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.util.function.SingletonSupplier;

/** Finds the {@link IdFormat} of a type or an annotated element, for every integration. */
public final class IdFormats {
  private final Supplier<PublicIds> publicIds;

  /** The supplier is called only for a public ID, because there may be no key otherwise. */
  public IdFormats(Supplier<PublicIds> publicIds) {
    this.publicIds = SingletonSupplier.of(publicIds)::obtain;
  }

  /** Returns the format of a {@code long}: its public ID if it has the annotation, else decimal. */
  public IdFormat ofLong(@Nullable PublicId publicId) {
    return new IdFormat(null, publicId == null ? null : publicId.value(), publicIds);
  }

  /** Returns the format of a typed ID, or null if the type is none. */
  public @Nullable IdFormat ofType(Class<?> type) {
    if (!isTypedId(type)) {
      return null;
    }
    WrapperType wrapper = WrapperType.of(type);
    return new IdFormat(wrapper, wrapper.publicIdPrefix(), publicIds);
  }

  /**
   * Returns the format of a parameter or property that holds bare values, or null if they are no
   * IDs. They are IDs if it has {@link PublicId}, is a typed ID's own value, or is a typed ID that
   * Kotlin has compiled to its value.
   */
  public @Nullable IdFormat ofValue(TypeDescriptor element) {
    if (element.getSource() instanceof MethodParameter parameter) {
      if (isTypedId(parameter.getContainingClass())) {
        return ofType(parameter.getContainingClass());
      }
      Class<?> erased = KotlinValueClasses.erasedFrom(parameter);
      if (erased != null && isTypedId(erased)) {
        return ofType(erased);
      }
    }
    PublicId publicId = element.getAnnotation(PublicId.class);
    return publicId == null ? null : ofLong(publicId);
  }

  /** Frameworks unbox a Kotlin value class and lose its annotations, so it counts as a typed ID. */
  public static boolean isTypedId(Class<?> type) {
    return WrapperType.isWrapper(type)
        || (KotlinDetector.isInlineClass(type)
            && WrapperType.declarationsIn(type)
                .anyMatch(
                    member ->
                        member.isAnnotationPresent(PublicId.class)
                            || member.isAnnotationPresent(IdAsString.class)));
  }
}
