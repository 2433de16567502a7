package dev.idgen.internal.text.rest;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.text.JsonLongs;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.rest.core.mapping.ResourceMappings;
import org.springframework.data.rest.webmvc.RepositoryRestExceptionHandler;
import org.springframework.data.rest.webmvc.json.JsonSchema;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.util.ClassUtils;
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
    if (!(body instanceof JsonSchema && request instanceof ServletServerHttpRequest servlet)) {
      return body;
    }
    // The Java model has no public way to its properties, so this edits the JSON.
    Map<?, ?> schema =
        ClassUtils.isPresent("tools.jackson.databind.ObjectMapper", getClass().getClassLoader())
            ? tools.jackson.databind.json.JsonMapper.shared().convertValue(body, Map.class)
            : new com.fasterxml.jackson.databind.ObjectMapper().convertValue(body, Map.class);
    if (schema.get("properties") instanceof Map<?, ?> documented) {
      AssociationIds.resourceOf(servlet.getServletRequest(), mappings.getObject())
          .map(
              resource ->
                  entities.getObject().getRequiredPersistentEntity(resource.getDomainType()))
          .ifPresent(entity -> showAsStrings(documented, entity));
    }
    return schema;
  }

  @SuppressWarnings("unchecked") // Jackson reads an object as such a map.
  private static void showAsStrings(Map<?, ?> documented, PersistentEntity<?, ?> entity) {
    for (PersistentProperty<?> property : entity) {
      JsonProperty renamed = property.findAnnotation(JsonProperty.class);
      String name =
          renamed == null || renamed.value().isEmpty() ? property.getName() : renamed.value();
      if (isText(property) && documented.get(name) instanceof Map<?, ?> shown) {
        ((Map<String, Object>) (shown.get("items") instanceof Map<?, ?> items ? items : shown))
            .put("type", "string");
      }
    }
  }

  private static boolean isText(PersistentProperty<?> property) {
    return !property.isMap()
        && (IdText.isTypedId(property.getActualType())
            || JsonLongs.areIds(property::findAnnotation));
  }
}
