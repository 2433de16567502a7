package dev.idgen.internal.range;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.RangeId;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.servers.PgBouncer;
import dev.idgen.servers.Postgres;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;

/** A pod's first transactions hold every server connection of a pooler, and then need an ID. */
class FreshPodIT {
  private static final int SERVER_CONNECTIONS = 5;

  @Entity(name = "Parcel")
  static class Parcel {
    @Id
    @RangeId("parcels")
    Long id;
  }

  @AutoClose private final Postgres postgres = Postgres.started();

  @AutoClose("shutdownNow")
  private final ExecutorService callers = Executors.newCachedThreadPool();

  @Test
  void theFirstInsertsNeedNoFreeConnection(@TempDir Path directory) {
    try (PgBouncer pooler = new PgBouncer(postgres, "default_pool_size = " + SERVER_CONNECTIONS)) {
      Contexts.with(
              directory, DataSourceAutoConfiguration.class, HibernateJpaAutoConfiguration.class)
          .withBean(
              PersistenceManagedTypes.class,
              () -> PersistenceManagedTypes.of(Parcel.class.getName()))
          .withPropertyValues(
              "spring.datasource.url=" + pooler.url(), "spring.jpa.hibernate.ddl-auto=create")
          .run(context -> readThenInsertTenTimes(context.getBean(EntityManagerFactory.class)));
    }

    assertThat(postgres.sql("SELECT count(*) || ' up to ' || max(id) FROM parcel"))
        .isEqualTo("10 up to 10");
  }

  private void readThenInsertTenTimes(EntityManagerFactory factory) throws Exception {
    CountDownLatch allInUse = new CountDownLatch(SERVER_CONNECTIONS);
    Callable<Object> transaction =
        () -> {
          try (var session = factory.unwrap(SessionFactory.class).openSession()) {
            session.beginTransaction();
            session.find(Parcel.class, 0L);
            allInUse.countDown();
            allInUse.await();
            session.persist(new Parcel());
            session.getTransaction().commit();
          }
          return null;
        };
    for (Future<?> result : callers.invokeAll(Collections.nCopies(10, transaction))) {
      result.get();
    }
  }
}
