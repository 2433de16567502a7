package dev.idgen.internal.text.rest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.JsonLongs;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.rest.core.mapping.ResourceMappings;
import org.springframework.data.rest.webmvc.RepositoryRestExceptionHandler;
import org.springframework.data.rest.webmvc.json.JsonSchema;
import org.springframework.data.rest.webmvc.json.JsonSchema.JsonSchemaProperty;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/** Shows the IDs of an entity as strings in the JSON Schema at {@code /profile/{repository}}. */
@ControllerAdvice(basePackageClasses = RepositoryRestExceptionHandler.class)
public final class JsonSchemaAdvice implements ResponseBodyAdvice<Object> {
  private final ObjectProvider<ResourceMappings> mappings;
  private final ObjectProvider<PersistentEntities> entities;

  public JsonSchemaAdvice(
      ObjectProvider<ResourceMappings> mappings, ObjectProvider<PersistentEntities> entities) {
    this.mappings = mappings;
    this.entities = entities;
  }

  @Override
  public boolean supports(
      MethodParameter result, Class<? extends HttpMessageConverter<?>> converter) {
    return ResolvableType.forMethodParameter(result).getGeneric().toClass() == JsonSchema.class;
  }

  @Override
  public @Nullable Object beforeBodyWrite(
      @Nullable Object body,
      MethodParameter result,
      MediaType mediaType,
      Class<? extends HttpMessageConverter<?>> converter,
      ServerHttpRequest request,
      ServerHttpResponse response) {
    if (body instanceof JsonSchema schema && request instanceof ServletServerHttpRequest servlet) {
      AssociationIds.resourceOf(servlet.getServletRequest(), mappings.getObject())
          .ifPresent(
              resource ->
                  showAsStrings(
                      schema,
                      entities.getObject().getRequiredPersistentEntity(resource.getDomainType())));
    }
    return body;
  }

  private static void showAsStrings(JsonSchema schema, PersistentEntity<?, ?> entity) {
    // The field is public, but the class that holds it is not.
    Map<?, ?> documented =
        (Map<?, ?>)
            requireNonNull(
                new DirectFieldAccessor(schema).getPropertyValue("container.properties"));
    for (PersistentProperty<?> property : entity) {
      JsonProperty renamed = property.findAnnotation(JsonProperty.class);
      String name =
          renamed == null || renamed.value().isEmpty() ? property.getName() : renamed.value();
      if (isText(property) && documented.get(name) instanceof JsonSchemaProperty shown) {
        if (shown.items == null) {
          shown.type = "string";
        } else {
          shown.items = Map.of("type", "string");
        }
      }
    }
  }

  private static boolean isText(PersistentProperty<?> property) {
    return !property.isMap()
        && (IdFormats.isTypedId(property.getActualType())
            || property.isAnnotationPresent(PublicId.class)
            || JsonLongs.areIds(property::findAnnotation));
  }
}
