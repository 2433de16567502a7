package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.Refusal;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.persistence.Forms;
import jakarta.persistence.EntityManagerFactory;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/**
 * Builds persistence units by hand. The tests in this package also run on Spring Boot 3.5, so they
 * use nothing that moved between the two lines.
 */
final class Units {
  static final String KEY = Forms.KEY;
  static final String OLD_KEY = Forms.OTHER_KEY;

  private Units() {}

  static DataSource h2() {
    return new EmbeddedDatabaseBuilder()
        .setType(EmbeddedDatabaseType.H2)
        .generateUniqueName(true)
        .build();
  }

  static LocalContainerEntityManagerFactoryBean of(DataSource database, Class<?>... entities) {
    // As a Spring Boot application does, so that a test can capture idgen's warnings.
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setDataSource(database);
    unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    unit.setManagedTypes(
        PersistenceManagedTypes.of(Stream.of(entities).map(Class::getName).toArray(String[]::new)));
    unit.setJpaPropertyMap(
        Map.of(
            "hibernate.hbm2ddl.auto",
            "create-only",
            "hibernate.jdbc.batch_size",
            "50",
            "hibernate.generate_statistics",
            "true",
            "hibernate.session.events.log",
            "false"));
    return unit;
  }

  static String[] settings(Path leases) {
    return new String[] {
      "idgen.public-id.keys=" + KEY + "," + OLD_KEY,
      "idgen.lease.store=file",
      "idgen.lease.directory=" + leases,
      "spring.main.cloud-platform=none"
    };
  }

  static ApplicationContextRunner context(Path leases) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withPropertyValues(settings(leases));
  }

  /** Returns an application with one unit, whose bean is named "one". */
  static ApplicationContextRunner application(Path leases, Class<?>... entities) {
    return context(leases)
        .withBean("one", LocalContainerEntityManagerFactoryBean.class, () -> of(h2(), entities));
  }

  static <T> T persist(EntityManagerFactory factory, T entity) {
    factory.unwrap(SessionFactory.class).inTransaction(session -> session.persist(entity));
    return entity;
  }

  /** Asserts that startup fails, with a problem and a remedy that contain the given words. */
  static void assertStartupFails(ApplicationContextRunner application, String... words) {
    application.run(
        context -> {
          assertThat(context).hasFailed();
          assertThat(
                  Stream.iterate(
                      context.getStartupFailure(), Objects::nonNull, Throwable::getCause))
              .filteredOn(Refusal.class::isInstance)
              .as("%s", context.getStartupFailure())
              .first()
              .satisfies(cause -> assertThat(cause).hasMessageContainingAll(words));
        });
  }
}
