package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.support.SimpleJpaRepository;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/**
 * Maps the entities that a test class declares, and runs each test in a transaction that rolls
 * back.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class JpaTestCase {
  final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
  EntityManager entities;

  DataSource database() {
    return Units.h2();
  }

  @BeforeAll
  void start(@TempDir Path leases) {
    Class<?>[] declared =
        Stream.<Class<?>>iterate(getClass(), Objects::nonNull, Class::getSuperclass)
            .flatMap(test -> Stream.of(test.getDeclaredClasses()))
            .filter(type -> type.isAnnotationPresent(Entity.class))
            .toArray(Class<?>[]::new);
    DataSource database = database();
    TestPropertyValues.of(Units.settings(leases)).applyTo(context);
    context.registerBean(DataSource.class, () -> database);
    context.registerBean(
        LocalContainerEntityManagerFactoryBean.class, () -> Units.of(database, declared));
    context.register(IdgenAutoConfiguration.class);
    context.refresh();
  }

  @AfterAll
  void stop() {
    context.close();
  }

  @BeforeEach
  void begin() {
    entities = context.getBean(EntityManagerFactory.class).createEntityManager();
    entities.getTransaction().begin();
  }

  @AfterEach
  void rollBack() {
    entities.getTransaction().rollback();
    entities.close();
  }

  <T, I> JpaRepository<T, I> repositoryOf(Class<T> entity) {
    return new SimpleJpaRepository<>(entity, entities);
  }

  void flushAndClear() {
    entities.flush();
    entities.clear();
  }

  /** Persists the entity, and asserts that it reads back unchanged. */
  <T> T stored(T entity) {
    entities.persist(entity);
    flushAndClear();
    Object key = entities.getEntityManagerFactory().getPersistenceUnitUtil().getIdentifier(entity);
    assertThat(entities.find(entity.getClass(), key)).usingRecursiveComparison().isEqualTo(entity);
    return entity;
  }

  /** Returns a detached entity whose row has been deleted. */
  <T> T deleted(T entity) {
    entities.persist(entity);
    entities.flush();
    entities.createQuery("delete from " + entity.getClass().getSimpleName()).executeUpdate();
    entities.clear();
    return entity;
  }

  /** Returns how many statements the work and its flush prepare. A batch counts as one. */
  long statementsOf(Runnable work) {
    Statistics statistics =
        entities.getEntityManagerFactory().unwrap(SessionFactory.class).getStatistics();
    statistics.clear();
    work.run();
    flushAndClear();
    return statistics.getPrepareStatementCount();
  }
}
