package dev.idgen.internal.series;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.support.TransactionTemplate;

/** An application with series, a pool and a persistence unit, on either Spring Boot line. */
final class SeriesApp implements AutoCloseable {
  static final int POOL_SIZE = 20;
  static final String OLD_KEY = "b25seS1mb3ItYS1kZW1vIQ==";

  final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
  final HikariDataSource pool = new HikariDataSource();
  final JdbcTemplate sql = new JdbcTemplate(pool);
  final EntityManagerFactory unit;
  final EntityManager entities;

  /** Takes properties without their prefix {@code idgen.series.}. */
  SeriesApp(String url, List<String> series, Class<?>... classes) {
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    pool.setMaximumPoolSize(POOL_SIZE);
    TestPropertyValues.of(series.stream().map(each -> "idgen.series." + each))
        .and("idgen.public-id.keys=AAECAwQFBgcICQoLDA0ODw==," + OLD_KEY)
        .applyTo(context);
    context.registerBean(DataSource.class, () -> pool);
    context.registerBean(LocalContainerEntityManagerFactoryBean.class, () -> unit(pool, classes));
    context.register(IdgenAutoConfiguration.class);
    context.refresh();
    unit = context.getBean(EntityManagerFactory.class);
    entities = SharedEntityManagerCreator.createSharedEntityManager(unit);
  }

  static String h2() {
    return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
  }

  static LocalContainerEntityManagerFactoryBean unit(DataSource database, Class<?>... classes) {
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setDataSource(database);
    unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    unit.setManagedTypes(
        PersistenceManagedTypes.of(Stream.of(classes).map(Class::getName).toArray(String[]::new)));
    unit.setJpaPropertyMap(
        Map.of(
            "hibernate.hbm2ddl.auto", "create-only",
            "hibernate.jdbc.batch_size", "50",
            "hibernate.check_nullability", "true"));
    return unit;
  }

  Series series(String name) {
    return context.getBean(SeriesCatalog.class).named(name);
  }

  TransactionTemplate jpa() {
    return new TransactionTemplate(new JpaTransactionManager(unit));
  }

  TransactionTemplate jdbc() {
    return new TransactionTemplate(new JdbcTransactionManager(pool));
  }

  void inTransaction(Consumer<EntityManager> work) {
    jpa().executeWithoutResult(status -> work.accept(entities));
  }

  <T> T saved(T entity) {
    inTransaction(manager -> manager.persist(entity));
    return entity;
  }

  String take(Series series) {
    return jdbc().execute(status -> series.next());
  }

  @Override
  public void close() {
    context.close();
  }
}
