package dev.idgen.internal.text.rest;

import static java.util.Objects.requireNonNull;

import dev.idgen.internal.text.IdText;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.rest.core.config.RepositoryRestConfiguration;
import org.springframework.data.rest.core.support.EntityLookup;
import org.springframework.data.rest.webmvc.config.RepositoryRestConfigurer;
import org.springframework.data.rest.webmvc.spi.BackendIdConverter;
import org.springframework.web.servlet.config.annotation.CorsRegistry;

/**
 * Converts between the key of an exported entity and its text in a URL, if the key is a typed ID.
 * An application's own {@link BackendIdConverter} or {@link EntityLookup} for the entity takes
 * precedence.
 */
public final class ResourceIds implements BackendIdConverter, RepositoryRestConfigurer {
  private final ConfigurableListableBeanFactory beans;
  private final Map<Class<?>, Class<?>> keyTypes = new ConcurrentHashMap<>();

  public ResourceIds(ConfigurableListableBeanFactory beans) {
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
      Class<?> keyType = repositories.getRequiredRepositoryInformation(type).getIdType();
      if (IdText.isTypedId(keyType) && !isCustomized(type, config.getEntityLookups(repositories))) {
        keyTypes.put(type, keyType);
        beans.registerSingleton(
            "idgenEntityLookup#" + type.getName(), new ResourceLookup(type, keyType, repositories));
      }
    }
  }

  private boolean isCustomized(Class<?> type, List<EntityLookup<?>> configured) {
    return configured.stream().anyMatch(lookup -> lookup.supports(type))
        || beans.getBeanProvider(EntityLookup.class).stream()
            .anyMatch(lookup -> ((EntityLookup<?>) lookup).supports(type))
        || beans.getBeanProvider(BackendIdConverter.class).stream()
            .anyMatch(converter -> converter != this && converter.supports(type));
  }

  /** Returns null if idgen does not convert the key of this entity. */
  @Nullable Class<?> keyTypeOf(Class<?> entityType) {
    Class<?> parent = entityType.getSuperclass();
    return keyTypes.containsKey(entityType) || parent == null
        ? keyTypes.get(entityType)
        : keyTypeOf(parent);
  }

  @Override
  public boolean supports(Class<?> entityType) {
    return keyTypeOf(entityType) != null;
  }

  /** A typed ID need not be serializable, and Spring converts an array of one to its element. */
  @Override
  public Serializable fromRequestId(String text, Class<?> entityType) {
    Object id = IdText.parse(requireNonNull(keyTypeOf(entityType)), text);
    return id instanceof Serializable serializable ? serializable : new Object[] {id};
  }

  @Override
  public String toRequestId(Serializable id, Class<?> entityType) {
    return id instanceof String text
        ? text
        : requireNonNull(IdText.print(ResourceLookup.keyIn(id)));
  }
}
