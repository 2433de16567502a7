package dev.idgen.internal.persistence.hibernate.type;

import dev.idgen.internal.wrapper.WrapperType;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.hibernate.cache.spi.CacheImplementor;
import org.hibernate.cache.spi.QueryKey;
import org.hibernate.cache.spi.QueryResultsCache;
import org.hibernate.cache.spi.QueryResultsRegion;
import org.hibernate.engine.spi.CacheInitiator;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.service.spi.SessionFactoryServiceContributor;
import org.hibernate.service.spi.SessionFactoryServiceInitiatorContext;
import org.hibernate.service.spi.SessionFactoryServiceRegistryBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Gives the query cache the values of typed IDs. Hibernate caches a query's rows as they were read,
 * and a cache that stores by value would fail on a typed ID that is not serializable.
 */
public final class CachedQueries extends CacheInitiator
    implements SessionFactoryServiceContributor {
  private record Value(Class<?> wrapper, Serializable value) implements Serializable {}

  @Override
  public void contribute(SessionFactoryServiceRegistryBuilder services) {
    services.addInitiator(this);
  }

  @Override
  public CacheImplementor initiateService(SessionFactoryServiceInitiatorContext context) {
    CacheImplementor caches = super.initiateService(context);
    if (!context.getSessionFactoryOptions().isQueryCacheEnabled()) {
      return caches;
    }
    // A proxy, because the interface differs between Hibernate 6 and 7.
    return (CacheImplementor)
        Proxy.newProxyInstance(
            CacheImplementor.class.getClassLoader(),
            new Class<?>[] {CacheImplementor.class},
            (proxy, method, arguments) -> {
              try {
                Object result = method.invoke(caches, arguments);
                return result instanceof QueryResultsCache cache ? new ByValue(cache) : result;
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            });
  }

  private record ByValue(QueryResultsCache cache) implements QueryResultsCache {
    @Override
    public QueryResultsRegion getRegion() {
      return cache.getRegion();
    }

    @Override
    public boolean put(QueryKey key, List<?> rows, SharedSessionContractImplementor session) {
      return cache.put(key, map(rows, CachedQueries::unwrap), session);
    }

    @Override
    public @Nullable List<?> get(
        QueryKey key, Set<String> tables, SharedSessionContractImplementor session) {
      return map(cache.get(key, tables, session), CachedQueries::wrap);
    }

    @Override
    public @Nullable List<?> get(
        QueryKey key, String[] tables, SharedSessionContractImplementor session) {
      return map(cache.get(key, tables, session), CachedQueries::wrap);
    }
  }

  /** A row is an array of columns, or its only column. */
  private static @Nullable List<?> map(
      @Nullable List<?> rows, UnaryOperator<@Nullable Object> change) {
    if (rows == null) {
      return null;
    }
    List<@Nullable Object> changed = new ArrayList<>(rows.size());
    for (Object row : rows) {
      changed.add(
          row != null && row.getClass() == Object[].class
              ? Stream.of((Object[]) row).map(change).toArray()
              : change.apply(row));
    }
    return changed;
  }

  private static @Nullable Object unwrap(@Nullable Object column) {
    return column != null
            && !(column instanceof Serializable)
            && WrapperType.isWrapper(column.getClass())
            && WrapperType.of(column.getClass()).unwrap(column) instanceof Serializable value
        ? new Value(column.getClass(), value)
        : column;
  }

  private static @Nullable Object wrap(@Nullable Object column) {
    return column instanceof Value cached
        ? WrapperType.of(cached.wrapper).wrap(cached.value)
        : column;
  }
}
