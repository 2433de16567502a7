package dev.idgen.internal.text.web;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.scan.KotlinValueClasses;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.text.PublicIdUses;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.util.CollectionUtils;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.bind.support.WebBindingInitializer;

/**
 * Checks the IDs that a controller receives, in MVC and WebFlux alike.
 *
 * <p>It wraps the conversion service instead of adding a converter to it: when a converter fails,
 * Spring falls back to its default property editors, which accept any text. It extends the class
 * that an {@code @InitBinder} method may cast to, and forwards the converters that such a method
 * adds.
 */
public final class IdConversionService extends FormattingConversionService {
  private final ConversionService standard;

  private IdConversionService(ConversionService standard) {
    this.standard = standard;
  }

  /** Also gives typed IDs to the shared service, which links, views and Spring Data REST use. */
  public static void install(@Nullable WebBindingInitializer binding) {
    if (binding instanceof ConfigurableWebBindingInitializer configurable
        && configurable.getConversionService() != null) {
      if (configurable.getConversionService() instanceof ConverterRegistry shared) {
        shared.addConverter(new IdConverter());
      }
      configurable.setConversionService(
          new IdConversionService(configurable.getConversionService()));
    }
  }

  @Override
  public @Nullable Object convert(
      @Nullable Object source, @Nullable TypeDescriptor from, TypeDescriptor to) {
    PublicId publicId = to.getAnnotation(PublicId.class);
    if (publicId != null) {
      // An empty field, as in the form for a new entity, is no ID.
      boolean none = "".equals(source) && !to.isCollection() && !to.isArray();
      Object ids = standard.convert(none ? null : source, from, to);
      PublicIdUses.checkReceived(publicId, ids);
      return ids;
    }
    Object converted = convertWithoutFallback(source, from, to);
    Class<?> typedId = typedIdBehind(to);
    if (typedId != null && converted != null) {
      IdText.parse(typedId, converted.toString());
    }
    return withoutEmptyIds(converted, to);
  }

  /** Returns the typed ID of a bare value: its own, or one that Kotlin has compiled to it. */
  private static @Nullable Class<?> typedIdBehind(TypeDescriptor value) {
    if (!(value.getSource() instanceof MethodParameter parameter)) {
      return null;
    }
    Class<?> type =
        requireNonNullElse(
            KotlinValueClasses.erasedFrom(parameter), parameter.getContainingClass());
    return IdText.isTypedId(type) ? type : null;
  }

  private @Nullable Object convertWithoutFallback(
      @Nullable Object source, @Nullable TypeDescriptor from, TypeDescriptor to) {
    try {
      return standard.convert(source, from, to);
    } catch (ConversionFailedException e) {
      throw e.getCause() instanceof InvalidIdException invalid ? invalid : e;
    }
  }

  /** An empty value is no ID, which for an element would put a null into the container. */
  private static @Nullable Object withoutEmptyIds(@Nullable Object converted, TypeDescriptor to) {
    TypeDescriptor element =
        to.isArray() || to.isCollection() ? to.getElementTypeDescriptor() : null;
    if (element != null && converted != null && IdText.isTypedId(element.getType())) {
      Collection<?> ids =
          converted instanceof Collection<?> all ? all : CollectionUtils.arrayToList(converted);
      if (ids.stream().anyMatch(Objects::isNull)) {
        throw new InvalidIdException("One of the IDs is empty.");
      }
    }
    return converted;
  }

  @Override
  public void addConverter(GenericConverter converter) {
    ((ConverterRegistry) standard).addConverter(converter);
  }

  @Override
  public void removeConvertible(Class<?> from, Class<?> to) {
    ((ConverterRegistry) standard).removeConvertible(from, to);
  }

  @Override
  public <T> @Nullable T convert(@Nullable Object source, Class<T> to) {
    return standard.convert(source, to);
  }

  @Override
  public boolean canConvert(@Nullable Class<?> from, Class<?> to) {
    return standard.canConvert(from, to);
  }

  @Override
  public boolean canConvert(@Nullable TypeDescriptor from, TypeDescriptor to) {
    return standard.canConvert(from, to);
  }
}
