package dev.idgen.internal.text.rest;

import static java.util.Objects.requireNonNull;

import dev.idgen.internal.text.IdText;
import java.util.Optional;
import org.springframework.data.repository.support.DefaultRepositoryInvokerFactory;
import org.springframework.data.repository.support.Repositories;
import org.springframework.data.repository.support.RepositoryInvoker;
import org.springframework.data.rest.core.support.EntityLookup;

/** Identifies the entities of one repository by the text of their key. */
final class ResourceLookup implements EntityLookup<Object> {
  private final Class<?> domainType;
  private final Class<?> keyType;
  private final Repositories repositories;
  private final RepositoryInvoker repository;

  ResourceLookup(Class<?> domainType, Class<?> keyType, Repositories repositories) {
    this.domainType = domainType;
    this.keyType = keyType;
    this.repositories = repositories;
    this.repository = new DefaultRepositoryInvokerFactory(repositories).getInvokerFor(domainType);
  }

  /** A subclass with a repository of its own has a lookup of its own. */
  @Override
  public boolean supports(Class<?> type) {
    return repositories
        .getRepositoryInformationFor(type)
        .filter(found -> found.getDomainType() == domainType)
        .isPresent();
  }

  @Override
  public Object getResourceIdentifier(Object entity) {
    Object id =
        repositories
            .getPersistentEntity(domainType)
            .getIdentifierAccessor(entity)
            .getRequiredIdentifier();
    return requireNonNull(IdText.print(id));
  }

  /** Takes the last segment of an association URI, or a key from {@link ResourceIds}. */
  @Override
  public Optional<Object> lookupEntity(Object id) {
    return repository.invokeFindById(
        id instanceof String text ? IdText.parse(keyType, text) : keyIn(id));
  }

  static Object keyIn(Object id) {
    return id instanceof Object[] holder ? holder[0] : id;
  }

  @Override
  public Optional<String> getLookupProperty() {
    return Optional.empty();
  }
}
