package dev.idgen.internal.text.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.util.CollectionUtils;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.bind.support.WebBindingInitializer;

/**
 * Binds IDs whose Java type is a bare value, such as a {@link PublicId} parameter, in MVC and
 * WebFlux alike.
 *
 * <p>It wraps the conversion service instead of adding a converter to it: when a converter fails,
 * Spring falls back to its default property editor, which would accept the raw ID. An exception
 * from here becomes a 400. It extends the class that an {@code @InitBinder} method may cast to, and
 * forwards the converters that such a method adds.
 */
public final class IdConversionService extends FormattingConversionService {
  private final ConversionService standard;
  private final IdFormats formats;

  private IdConversionService(ConversionService standard, IdFormats formats) {
    this.standard = standard;
    this.formats = formats;
  }

  public static void install(@Nullable WebBindingInitializer binding, IdFormats formats) {
    if (binding instanceof ConfigurableWebBindingInitializer configurable
        && configurable.getConversionService() != null) {
      if (configurable.getConversionService() instanceof ConverterRegistry shared) {
        shared.addConverter(new IdConverter(formats));
      }
      configurable.setConversionService(
          new IdConversionService(configurable.getConversionService(), formats));
    }
  }

  /** Returns whether a binder from the initializer leaves the conversion of IDs to this class. */
  static boolean isInstalledIn(@Nullable WebBindingInitializer binding) {
    WebDataBinder binder = new WebDataBinder(null);
    if (binding != null) {
      binding.initBinder(binder);
    }
    return binder.getConversionService() instanceof IdConversionService
        && binder.findCustomEditor(Long.class, null) == null
        && binder.findCustomEditor(long.class, null) == null;
  }

  @Override
  public @Nullable Object convert(
      @Nullable Object source, @Nullable TypeDescriptor from, TypeDescriptor to) {
    IdFormat format = isFromRequest(source) ? formats.ofValue(to) : null;
    if (format == null) {
      return withoutEmptyIds(convertWithoutFallback(source, from, to), to);
    }
    String[] texts = requireNonNull(standard.convert(source, String[].class));
    Object[] ids = (Object[]) Array.newInstance(format.valueType(), texts.length);
    Arrays.setAll(ids, i -> format.parseValue(requireNonNullElse(texts[i], "")));
    Class<?> holder =
        to.getType() == Optional.class
            ? to.getResolvableType().getGeneric().toClass()
            : to.getType();
    if (ids.length > 1 && !holder.isArray() && !Iterable.class.isAssignableFrom(holder)) {
      throw new InvalidIdException("There are " + ids.length + " IDs where one is expected.");
    }
    if (ids.length == 0 && to.isPrimitive()) {
      throw new InvalidIdException("An ID is missing.");
    }
    return standard.convert(ids, TypeDescriptor.forObject(ids), to);
  }

  /** Spring's fallback would read a nullable Kotlin value class as its raw {@code long}. */
  private @Nullable Object convertWithoutFallback(
      @Nullable Object source, @Nullable TypeDescriptor from, TypeDescriptor to) {
    try {
      return standard.convert(source, from, to);
    } catch (ConversionFailedException e) {
      throw IdFormats.isTypedId(to.getType()) && e.getCause() instanceof InvalidIdException invalid
          ? invalid
          : e;
    }
  }

  /** An empty value is no ID, which for an element would put a null into the container. */
  private static @Nullable Object withoutEmptyIds(@Nullable Object converted, TypeDescriptor to) {
    TypeDescriptor element =
        to.isArray() || to.isCollection() ? to.getElementTypeDescriptor() : null;
    if (element != null && converted != null && IdFormats.isTypedId(element.getType())) {
      Collection<?> ids =
          converted instanceof Collection<?> all ? all : CollectionUtils.arrayToList(converted);
      if (ids.stream().anyMatch(Objects::isNull)) {
        throw new InvalidIdException("One of the IDs is empty.");
      }
    }
    return converted;
  }

  /** Spring builds a container from {@code ids[0]=41} before it looks at the annotation. */
  private static boolean isFromRequest(@Nullable Object source) {
    return source instanceof String
        || source instanceof Object[]
        || source instanceof Collection
        || source instanceof Map;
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
