package dev.idgen.internal.text.rest;

import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.WrapperType;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.MethodParameter;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.rest.webmvc.RepositoryRestExceptionHandler;
import org.springframework.data.rest.webmvc.support.ExceptionMessage;
import org.springframework.data.util.Streamable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/**
 * Spring Data REST answers a conflict with the database's own message, which quotes the keys of the
 * rows. Where entities have public IDs, this leaves it out.
 */
@ControllerAdvice(basePackageClasses = RepositoryRestExceptionHandler.class)
public record ConflictAdvice(ObjectProvider<PersistentEntities> entities)
    implements ResponseBodyAdvice<Object> {

  @Override
  public boolean supports(
      MethodParameter result, Class<? extends HttpMessageConverter<?>> converter) {
    return result.getContainingClass() == RepositoryRestExceptionHandler.class;
  }

  @Override
  public @Nullable Object beforeBodyWrite(
      @Nullable Object body,
      MethodParameter result,
      MediaType mediaType,
      Class<? extends HttpMessageConverter<?>> converter,
      ServerHttpRequest request,
      ServerHttpResponse response) {
    return response instanceof ServletServerHttpResponse servlet
            && servlet.getServletResponse().getStatus() == HttpStatus.CONFLICT.value()
            && entities.getObject().stream()
                .anyMatch(entity -> Streamable.of(entity).stream().anyMatch(this::isPublic))
        ? new ExceptionMessage(new Exception("The request conflicts with what is stored."))
        : body;
  }

  private boolean isPublic(PersistentProperty<?> property) {
    return property.isAnnotationPresent(PublicId.class)
        || WrapperType.isPublic(property.getActualType());
  }
}
