package dev.idgen.internal.text.web;

import java.io.IOException;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.GenericHttpMessageConverter;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.converter.SmartHttpMessageConverter;

/**
 * Stands first among Spring MVC's converters, and hands a value to the one that would have had it,
 * within a {@link ResponseScope}. That reaches what is written later, from any thread.
 */
@SuppressWarnings("unchecked") // A converter gets only what it has said that it can write.
public final class ScopedConverter implements GenericHttpMessageConverter<Object> {
  private final List<HttpMessageConverter<?>> converters;
  private final ResponseScope scope;
  private final boolean wholeBodies;

  /** A whole body chooses a converter by its generic type, and a stream's element by its class. */
  public ScopedConverter(
      List<HttpMessageConverter<?>> converters, ResponseScope scope, boolean wholeBodies) {
    this.converters = converters;
    this.scope = scope;
    this.wholeBodies = wholeBodies;
  }

  @Override
  public boolean canWrite(Class<?> type, @Nullable MediaType media) {
    return converterFor(null, type, media).isPresent();
  }

  @Override
  public boolean canWrite(@Nullable Type generic, Class<?> type, @Nullable MediaType media) {
    return wholeBodies && converterFor(generic, type, media).isPresent();
  }

  private Optional<HttpMessageConverter<?>> converterFor(
      @Nullable Type generic, Class<?> type, @Nullable MediaType media) {
    return converters.stream()
        .filter(other -> !(other instanceof ScopedConverter) && takes(other, generic, type, media))
        .findFirst();
  }

  private static boolean takes(
      HttpMessageConverter<?> other,
      @Nullable Type generic,
      Class<?> type,
      @Nullable MediaType media) {
    if (generic != null && other instanceof GenericHttpMessageConverter<?> typed) {
      return typed.canWrite(generic, type, media);
    }
    if (generic != null && other instanceof SmartHttpMessageConverter<?> typed) {
      return typed.canWrite(ResolvableType.forType(generic), type, media);
    }
    return other.canWrite(type, media);
  }

  @Override
  public void write(Object element, @Nullable MediaType media, HttpOutputMessage stream)
      throws IOException {
    write(element, null, media, stream);
  }

  @Override
  public void write(
      Object value, @Nullable Type generic, @Nullable MediaType media, HttpOutputMessage out)
      throws IOException {
    var other =
        (HttpMessageConverter<Object>) converterFor(generic, value.getClass(), media).orElseThrow();
    if (generic != null && other instanceof GenericHttpMessageConverter<Object> typed) {
      scope.run(() -> typed.write(value, generic, media, out));
    } else if (generic != null && other instanceof SmartHttpMessageConverter<Object> typed) {
      scope.run(() -> typed.write(value, ResolvableType.forType(generic), media, out, null));
    } else {
      scope.run(() -> other.write(value, media, out));
    }
  }

  @Override
  public List<MediaType> getSupportedMediaTypes() {
    return List.of();
  }

  @Override
  public boolean canRead(Class<?> type, @Nullable MediaType media) {
    return false;
  }

  @Override
  public boolean canRead(Type generic, @Nullable Class<?> context, @Nullable MediaType media) {
    return false;
  }

  @Override
  public Object read(Class<?> type, HttpInputMessage request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Object read(Type generic, @Nullable Class<?> context, HttpInputMessage request) {
    throw new UnsupportedOperationException();
  }
}
