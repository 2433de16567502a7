package dev.idgen.internal.text.rest;

import static java.util.Objects.requireNonNull;

import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.wrapper.PublicIdForm;
import dev.idgen.internal.wrapper.WrapperType;
import dev.idgen.publicid.PublicIds;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.rest.core.mapping.ResourceMappings;
import org.springframework.data.rest.core.mapping.ResourceMetadata;
import org.springframework.data.rest.webmvc.RepositoryRestExceptionHandler;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Converts the last ID of {@code /books/{id}/authors/{propertyId}}. Spring Data REST applies no
 * converter to it, and compares it with the {@code toString()} of each key.
 */
public final class AssociationIds implements HandlerInterceptor {
  private static final String PROPERTY_ID = "propertyId";

  private final ResourceIds ids;
  private final ObjectProvider<ResourceMappings> mappings;
  private final ObjectProvider<PersistentEntities> entities;
  private final ObjectProvider<PublicIds> publicIds;

  public AssociationIds(
      ResourceIds ids,
      ObjectProvider<ResourceMappings> mappings,
      ObjectProvider<PersistentEntities> entities,
      ObjectProvider<PublicIds> publicIds) {
    this.ids = ids;
    this.mappings = mappings;
    this.entities = entities;
    this.publicIds = publicIds;
  }

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (handler instanceof HandlerMethod method
        && method.getBeanType().getPackage() == RepositoryRestExceptionHandler.class.getPackage()) {
      Map<String, String> variables = new HashMap<>(variablesOf(request));
      String text = variables.get(PROPERTY_ID);
      if (text != null) {
        resourceOf(request, mappings.getObject())
            .map(resource -> resource.getProperty(requireNonNull(variables.get("property"))))
            .map(association -> keyToString(association.getProperty().getActualType(), text))
            .ifPresent(key -> variables.put(PROPERTY_ID, key));
        request.setAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE, variables);
      }
    }
    return true;
  }

  private String keyToString(Class<?> entityType, String text) {
    Class<?> typedId = ids.keyTypeOf(entityType);
    if (typedId != null) {
      return IdText.parse(typedId, current(WrapperType.of(typedId).publicIdPrefix(), text))
          .toString();
    }
    return entities
        .getObject()
        .getPersistentEntity(entityType)
        .map(entity -> entity.getIdProperty())
        .map(key -> key.findAnnotation(PublicId.class))
        .map(publicId -> current(publicId.value(), text))
        .orElse(text);
  }

  /** An entity holds the text of the first key, and a URL may have that of an earlier one. */
  private String current(@Nullable String prefix, String text) {
    return prefix == null ? text : publicIds.getObject().current(PublicIdForm.check(prefix, text));
  }

  /** Returns the exported repository that a request addresses. */
  static Optional<ResourceMetadata> resourceOf(
      HttpServletRequest request, ResourceMappings mappings) {
    String path = variablesOf(request).get("repository");
    return mappings.stream()
        .filter(
            resource -> path != null && resource.isExported() && resource.getPath().matches(path))
        .findFirst();
  }

  @SuppressWarnings("unchecked") // As HandlerMapping documents it.
  private static Map<String, String> variablesOf(HttpServletRequest request) {
    Object variables = request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
    return variables == null ? Map.of() : (Map<String, String>) variables;
  }
}
