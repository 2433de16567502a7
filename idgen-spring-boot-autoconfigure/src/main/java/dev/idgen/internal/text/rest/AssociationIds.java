package dev.idgen.internal.text.rest;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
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

  public AssociationIds(ResourceIds ids, ObjectProvider<ResourceMappings> mappings) {
    this.ids = ids;
    this.mappings = mappings;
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
            .map(association -> ids.formatOf(association.getProperty().getActualType()))
            .ifPresent(format -> variables.put(PROPERTY_ID, format.parse(text).toString()));
        request.setAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE, variables);
      }
    }
    return true;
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
