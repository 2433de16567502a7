package dev.idgen.benchmarks;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.publicid.PublicIds;
import dev.idgen.servers.Postgres;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** Hibernate loads the same rows from PostgreSQL with each form of key. */
final class Loads {
  @IdWrapper
  record OrderId(@PublicId("ord") String value) {
    @Override
    public String toString() {
      return value;
    }
  }

  @MappedSuperclass
  static class Row {
    @Nullable String item;
    long cents;
    @Nullable Instant placed;
  }

  @Entity(name = "Plain")
  @jakarta.persistence.Table(name = "orders")
  static class Plain extends Row {
    @Id @Nullable Long id;
  }

  @Entity(name = "Bare")
  @jakarta.persistence.Table(name = "orders")
  static class Bare extends Row {
    @Id
    @PublicId("ord")
    @Nullable String id;
  }

  @Entity(name = "Typed")
  @jakarta.persistence.Table(name = "orders")
  static class Typed extends Row {
    @Id @Nullable OrderId id;
  }

  private static final List<Class<?>> FORMS = List.of(Plain.class, Bare.class, Typed.class);
  private static final List<String> LABELS =
      List.of("`Long`", "`@PublicId String`", "A typed public ID");

  private Loads() {}

  static Table measure(boolean brief) throws SQLException {
    int rows = brief ? 10 : 10_000;
    try (Postgres postgres = Postgres.started();
        Connection connection = postgres.connect();
        var context = new AnnotationConfigApplicationContext()) {
      postgres.sql(
          "CREATE TABLE orders AS SELECT 396145831955981894 + n * 4096 AS id, 'a pot of green tea'"
              + " AS item, n AS cents, now() AS placed FROM generate_series(1::bigint, "
              + rows
              + ") n");
      context.register(IdgenAutoConfiguration.class);
      context.registerBean(PublicIds.class, () -> PublicIds.withKeys(List.of(Operation.KEY)));
      context.registerBean(LocalContainerEntityManagerFactoryBean.class, () -> unit(connection));
      context.refresh();
      EntityManagerFactory unit = context.getBean(EntityManagerFactory.class);
      List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      for (int round = brief ? 0 : -100; round < (brief ? 1 : 300); round++) {
        for (int i = 0; i < FORMS.size(); i++) {
          int form = Math.floorMod(round + i, FORMS.size());
          double took = millisToLoad(unit, FORMS.get(form), rows);
          if (round >= 0) {
            millis.get(form).add(took);
          }
        }
      }
      Table table = new Table("Loading 10,000 rows", 0, "Milliseconds", "Times a `Long`");
      List<Figure> means = millis.stream().map(Figure::meanOf).toList();
      for (int i = 0; i < means.size(); i++) {
        Figure mean = means.get(i);
        table.add(LABELS.get(i), mean, Figure.exactly(mean.value() / means.get(0).value()));
      }
      return table;
    }
  }

  private static double millisToLoad(EntityManagerFactory unit, Class<?> form, int rows) {
    long began = System.nanoTime();
    try (EntityManager manager = unit.createEntityManager()) {
      if (manager.createQuery("from " + form.getSimpleName(), form).getResultList().size()
          != rows) {
        throw new IllegalStateException("The query has lost rows");
      }
    }
    return (System.nanoTime() - began) / 1e6;
  }

  private static LocalContainerEntityManagerFactoryBean unit(Connection connection) {
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setDataSource(new SingleConnectionDataSource(connection, true));
    unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    unit.setManagedTypes(
        PersistenceManagedTypes.of(FORMS.stream().map(Class::getName).toArray(String[]::new)));
    return unit;
  }
}
