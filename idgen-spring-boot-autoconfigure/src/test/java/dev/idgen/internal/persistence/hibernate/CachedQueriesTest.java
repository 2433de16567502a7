package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.hibernate.SessionFactory;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.cache.cfg.spi.DomainDataRegionBuildingContext;
import org.hibernate.cache.cfg.spi.DomainDataRegionConfig;
import org.hibernate.cache.spi.support.DomainDataStorageAccess;
import org.hibernate.cache.spi.support.RegionFactoryTemplate;
import org.hibernate.cache.spi.support.StorageAccess;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.internal.util.SerializationHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** A second-level cache that serializes its keys and values, as a distributed one does. */
class CachedQueriesTest {
  @IdWrapper
  record ToolId(@PublicId("tool") String value) {}

  @Entity(name = "Tool")
  @Cacheable
  static class Tool {
    @Id @SnowflakeId ToolId id;

    @SnowflakeId
    @PublicId("ref")
    String reference;
  }

  @Entity(name = "Plain")
  @Cacheable
  static class Plain {
    @Id @SnowflakeId Long id;
  }

  private static final class Storage implements DomainDataStorageAccess {
    private final Map<Object, Object> entries = new ConcurrentHashMap<>();

    private static Object copy(Object value) {
      return SerializationHelper.clone((Serializable) value);
    }

    @Override
    public Object getFromCache(Object key, SharedSessionContractImplementor session) {
      return copy(entries.get(copy(key)));
    }

    @Override
    public void putIntoCache(Object key, Object value, SharedSessionContractImplementor session) {
      entries.put(copy(key), copy(value));
    }

    @Override
    public boolean contains(Object key) {
      return entries.containsKey(key);
    }

    @Override
    public void evictData() {
      entries.clear();
    }

    @Override
    public void evictData(Object key) {
      entries.remove(key);
    }

    @Override
    public void release() {}
  }

  @SuppressWarnings("serial")
  private static final class Regions extends RegionFactoryTemplate {
    @Override
    protected void prepareForUse(SessionFactoryOptions options, Map<String, Object> settings) {}

    @Override
    protected void releaseFromUse() {}

    @Override
    protected DomainDataStorageAccess createDomainDataStorageAccess(
        DomainDataRegionConfig region, DomainDataRegionBuildingContext context) {
      return new Storage();
    }

    @Override
    protected StorageAccess createQueryResultsRegionStorageAccess(
        String region, SessionFactoryImplementor factory) {
      return new Storage();
    }

    @Override
    protected StorageAccess createTimestampsRegionStorageAccess(
        String region, SessionFactoryImplementor factory) {
      return new Storage();
    }
  }

  @Test
  void aTypedKeyThatIsNotSerializableIsCachedInEntitiesAndQueries(@TempDir Path leases) {
    var unit = Units.of(Units.h2(), Tool.class, Plain.class);
    unit.setJpaPropertyMap(
        Map.of(
            "hibernate.cache.region.factory_class",
            new Regions(),
            "hibernate.cache.use_query_cache",
            true));
    Units.context(leases)
        .withBean(LocalContainerEntityManagerFactoryBean.class, () -> unit)
        .run(
            context -> {
              SessionFactory factory =
                  context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
              Tool tool = Units.persist(factory, new Tool());
              Plain plain = Units.persist(factory, new Plain());
              factory
                  .unwrap(SessionFactoryImplementor.class)
                  .getCache()
                  .getTimestampsCache()
                  .clear();

              assertThat(statementsOfASecondRead(factory, tool, tool.id))
                  .isEqualTo(statementsOfASecondRead(factory, plain, plain.id))
                  .as("Hibernate 7 repeats the native query, whatever the key")
                  .isLessThanOrEqualTo(1);
            });
  }

  private static long statementsOfASecondRead(SessionFactory factory, Object entity, Object id) {
    for (int i = 0; i < 2; i++) {
      factory.getStatistics().clear();
      assertThat(read(factory, entity.getClass(), id))
          .usingRecursiveComparison()
          .isEqualTo(List.of(entity, id, entity, entity));
    }
    return factory.getStatistics().getPrepareStatementCount();
  }

  private static List<Object> read(SessionFactory factory, Class<?> type, Object id) {
    String name = type.getSimpleName();
    return List.of(
        factory.fromSession(
            session ->
                session
                    .createQuery("from " + name + " where id = ?1", type)
                    .setParameter(1, id)
                    .setCacheable(true)
                    .getSingleResult()),
        factory.fromSession(
            session ->
                session
                    .createQuery("select id from " + name, id.getClass())
                    .setCacheable(true)
                    .getSingleResult()),
        factory.fromSession(
            session ->
                session
                    .createNativeQuery("select * from " + name, type)
                    .setCacheable(true)
                    .getSingleResult()),
        factory.fromSession(session -> session.find(type, id)));
  }
}
