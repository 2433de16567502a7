package dev.idgen.internal.text.web;

import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.GenericHttpMessageConverter;
import org.springframework.http.converter.HttpMessageConverter;

/**
 * Writes the elements of Spring MVC's streams, such as server-sent events, within a {@link
 * ResponseScope}. They are sent later, from any thread.
 *
 * <p>A stream chooses a converter by the element's class, and a whole body by its generic type.
 * This one accepts only the first, and hands the element to the converter that would have had it.
 */
public final class MvcStreams implements GenericHttpMessageConverter<Object> {
  private final List<HttpMessageConverter<?>> converters;
  private final ResponseScope scope;

  private MvcStreams(List<HttpMessageConverter<?>> converters, ResponseScope scope) {
    this.converters = converters;
    this.scope = scope;
  }

  /** An adapter that the application has made may hold a list that cannot be changed. */
  public static void install(List<HttpMessageConverter<?>> converters, ResponseScope scope) {
    if (converters instanceof ArrayList) {
      converters.add(0, new MvcStreams(converters, scope));
    }
  }

  private Optional<HttpMessageConverter<?>> converterFor(Class<?> type, @Nullable MediaType media) {
    return converters.stream()
        .filter(other -> !(other instanceof MvcStreams) && other.canWrite(type, media))
        .findFirst();
  }

  @Override
  public boolean canWrite(Class<?> type, @Nullable MediaType media) {
    return converterFor(type, media).isPresent();
  }

  @Override
  public boolean canWrite(@Nullable Type generic, Class<?> type, @Nullable MediaType media) {
    return false;
  }

  @Override
  @SuppressWarnings("unchecked") // The converter has said that it can write the element.
  public void write(Object element, @Nullable MediaType media, HttpOutputMessage stream)
      throws IOException {
    var converter =
        (HttpMessageConverter<Object>) converterFor(element.getClass(), media).orElseThrow();
    scope.run(() -> converter.write(element, media, stream));
  }

  @Override
  public void write(
      Object body, @Nullable Type generic, @Nullable MediaType media, HttpOutputMessage response) {
    throw new UnsupportedOperationException();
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
