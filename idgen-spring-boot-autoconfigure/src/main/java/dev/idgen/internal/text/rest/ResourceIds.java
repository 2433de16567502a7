package dev.idgen.internal.text.rest;

import static java.util.Objects.requireNonNull;

import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.rest.core.config.RepositoryRestConfiguration;
import org.springframework.data.rest.core.support.EntityLookup;
import org.springframework.data.rest.webmvc.config.RepositoryRestConfigurer;
import org.springframework.data.rest.webmvc.spi.BackendIdConverter;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.servlet.config.annotation.CorsRegistry;

/**
 * Converts between the key of an exported entity and its text in a URL, if the key is a typed ID or
 * has {@link PublicId}. An application's own {@link BackendIdConverter} or {@link EntityLookup} for
 * the entity takes precedence.
 */
public final class ResourceIds implements BackendIdConverter, RepositoryRestConfigurer {
  private static final String REQUESTED = ResourceIds.class.getName() + ".requested";

  private record Requested(Object id, String text) {}

  private final IdFormats formats;
  private final ConfigurableListableBeanFactory beans;
  private final Map<Class<?>, IdFormat> byDomainType = new ConcurrentHashMap<>();

  public ResourceIds(IdFormats formats, ConfigurableListableBeanFactory beans) {
    this.formats = formats;
    this.beans = beans;
  }

  /**
   * Registers a lookup for each such entity, because association URIs bypass {@link
   * BackendIdConverter}. Spring Data REST collects the lookups after it has called this method.
   */
  @Override
  public void configureRepositoryRestConfiguration(
      RepositoryRestConfiguration config, CorsRegistry cors) {
    Repositories repositories = beans.getBean(Repositories.class);
    for (Class<?> type : repositories) {
      IdFormat format = formatOfKey(repositories, type);
      if (format != null && !isCustomized(type, config.getEntityLookups(repositories))) {
        byDomainType.put(type, format);
        beans.registerSingleton(
            "idgenEntityLookup#" + type.getName(), new ResourceLookup(type, format, repositories));
      }
    }
  }

  private @Nullable IdFormat formatOfKey(Repositories repositories, Class<?> type) {
    PersistentEntity<?, ?> entity = repositories.getPersistentEntity(type);
    PersistentProperty<?> key = entity.getIdProperty();
    if (key == null) {
      return null;
    }
    PublicId publicId = key.findAnnotation(PublicId.class);
    return publicId != null
        ? formats.ofLong(publicId)
        : formats.ofType(repositories.getRequiredRepositoryInformation(type).getIdType());
  }

  private boolean isCustomized(Class<?> type, List<EntityLookup<?>> configured) {
    return configured.stream().anyMatch(lookup -> lookup.supports(type))
        || beans.getBeanProvider(EntityLookup.class).stream()
            .anyMatch(lookup -> ((EntityLookup<?>) lookup).supports(type))
        || beans.getBeanProvider(BackendIdConverter.class).stream()
            .anyMatch(converter -> converter != this && converter.supports(type));
  }

  /** Returns null if idgen does not convert the key of this entity. */
  @Nullable IdFormat formatOf(Class<?> entityType) {
    for (Class<?> type = entityType; type != null; type = type.getSuperclass()) {
      IdFormat format = byDomainType.get(type);
      if (format != null) {
        return format;
      }
    }
    return null;
  }

  @Override
  public boolean supports(Class<?> entityType) {
    return formatOf(entityType) != null;
  }

  /** A typed ID need not be serializable, and Spring converts an array of one to its element. */
  @Override
  public Serializable fromRequestId(String text, Class<?> entityType) {
    Object id = requireNonNull(formatOf(entityType)).parse(text);
    RequestAttributes request = RequestContextHolder.getRequestAttributes();
    if (request != null) {
      request.setAttribute(REQUESTED, new Requested(id, text), RequestAttributes.SCOPE_REQUEST);
    }
    return id instanceof Serializable serializable ? serializable : new Object[] {id};
  }

  /** Returns the text in the current request's URL, once, if that is the text of this key. */
  static @Nullable String takeRequestedText(Object id) {
    RequestAttributes request = RequestContextHolder.getRequestAttributes();
    if (request != null
        && request.getAttribute(REQUESTED, RequestAttributes.SCOPE_REQUEST)
            instanceof Requested requested
        && requested.id.equals(id)) {
      request.removeAttribute(REQUESTED, RequestAttributes.SCOPE_REQUEST);
      return requested.text;
    }
    return null;
  }

  @Override
  public String toRequestId(Serializable id, Class<?> entityType) {
    return id instanceof String text
        ? text
        : requireNonNull(requireNonNull(formatOf(entityType)).print(ResourceLookup.keyIn(id)));
  }
}
