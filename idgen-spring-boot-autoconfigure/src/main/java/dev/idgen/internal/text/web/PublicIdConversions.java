package dev.idgen.internal.text.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.ConversionService;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.bind.support.WebBindingInitializer;

/**
 * Reads {@link PublicId} parameters, in MVC and WebFlux alike.
 *
 * <p>It wraps the conversion service instead of adding a converter to it: when a converter fails,
 * Spring falls back to its default property editor, which would accept the raw ID. An exception
 * from here becomes a 400. It extends the class that an {@code @InitBinder} method may cast to, and
 * forwards the converters that such a method adds.
 */
public final class PublicIdConversions extends FormattingConversionService {
  private final ConversionService standard;
  private final Supplier<PublicIds> publicIds;

  private PublicIdConversions(ConversionService standard, Supplier<PublicIds> publicIds) {
    this.standard = standard;
    this.publicIds = publicIds;
  }

  public static void install(
      @Nullable WebBindingInitializer binding, Supplier<PublicIds> publicIds) {
    if (binding instanceof ConfigurableWebBindingInitializer configurable
        && configurable.getConversionService() != null) {
      if (configurable.getConversionService() instanceof ConverterRegistry shared) {
        shared.addConverter(new PublicIdPrinter(publicIds));
      }
      configurable.setConversionService(
          new PublicIdConversions(configurable.getConversionService(), publicIds));
    }
  }

  @Override
  public @Nullable Object convert(
      @Nullable Object source, @Nullable TypeDescriptor from, TypeDescriptor to) {
    PublicId publicId = to.getAnnotation(PublicId.class);
    if (publicId == null
        || !(source instanceof String
            || source instanceof String[]
            || source instanceof Collection)) {
      return standard.convert(source, from, to);
    }
    String[] texts = requireNonNull(standard.convert(source, String[].class));
    Long[] ids =
        Arrays.stream(texts)
            .map(text -> publicIds.get().decode(publicId.value(), requireNonNullElse(text, "")))
            .toArray(Long[]::new);
    Class<?> holder =
        to.getType() == Optional.class
            ? to.getResolvableType().getGeneric().toClass()
            : to.getType();
    if (ids.length > 1 && !holder.isArray() && !Iterable.class.isAssignableFrom(holder)) {
      throw new InvalidIdException("There are " + ids.length + " IDs where one is expected.");
    }
    if (ids.length == 0 && to.isPrimitive()) {
      throw new InvalidIdException("A public ID is missing.");
    }
    return standard.convert(ids, TypeDescriptor.forObject(ids), to);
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
