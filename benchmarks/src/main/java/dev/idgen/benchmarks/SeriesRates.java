package dev.idgen.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.TimeSource;
import dev.idgen.annotation.SeriesNumber;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import dev.idgen.servers.Postgres;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Sixteen threads store invoices with gapless numbers from one counter in PostgreSQL, one in each
 * transaction. The subjects take turns in short rounds, so that they meet the same disturbances.
 */
final class SeriesRates {
  private static final int THREADS = 16;
  private static final int ROUND_MILLIS = 400;
  private static final int WORK_MILLIS = 20;

  @Entity(name = "by_hand")
  static class ByHand {
    @Id UUID id = UUID.randomUUID();
    @Nullable String number;
  }

  @Entity(name = "by_annotation")
  static class ByAnnotation {
    @Id UUID id = UUID.randomUUID();

    @SeriesNumber("invoices")
    @Nullable String number;
  }

  @Entity(name = "counter")
  static class CounterEntity {
    @Id String name = "";
    long issued;
  }

  private final JdbcTemplate sql;
  private final EntityManager entities;
  private final TransactionTemplate transactions;
  private final Series invoices;

  private SeriesRates(AnnotationConfigApplicationContext context) {
    EntityManagerFactory unit = context.getBean(EntityManagerFactory.class);
    sql = new JdbcTemplate(context.getBean(DataSource.class));
    entities = SharedEntityManagerCreator.createSharedEntityManager(unit);
    transactions = new TransactionTemplate(new JpaTransactionManager(unit));
    invoices = context.getBean(SeriesCatalog.class).named("invoices");
    sql.update("INSERT INTO counter (name, issued) VALUES ('locked', 0)");
  }

  static Table measure(boolean brief) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try (Postgres postgres = Postgres.started();
        var context = new AnnotationConfigApplicationContext()) {
      Map<String, Object> settings =
          Map.of(
              "idgen.series.invoices.pattern", "INV-{yyyy}-{n:6}",
              "idgen.series.invoices.zone", "UTC");
      context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("b", settings));
      context.register(IdgenAutoConfiguration.class);
      context.registerBean(HikariDataSource.class, () -> pool(postgres));
      context.registerBean(
          LocalContainerEntityManagerFactoryBean.class,
          () -> unit(context.getBean(DataSource.class)));
      context.refresh();
      SeriesRates rates = new SeriesRates(context);
      Table table = new Table("Invoices a second", 0, "No other work", "Then 20 ms of other work");
      rates.addColumn(table, threads, 0, brief ? 0 : 14, brief ? 1 : 30);
      rates.addColumn(table, threads, WORK_MILLIS, 0, brief ? 1 : 6);
      return table;
    } finally {
      threads.shutdownNow();
    }
  }

  private Map<String, Runnable> subjects() {
    Map<String, Runnable> subjects = new LinkedHashMap<>();
    subjects.put("JDBC, hand-written upsert", () -> insert(upsert()));
    subjects.put("JDBC, idgen `next()`", () -> insert(invoices.next()));
    subjects.put("JPA, hand-written upsert", () -> persist(upsert()));
    subjects.put("JPA, locked counter entity", () -> persist(lockAndIncrement()));
    subjects.put("JPA, idgen `@SeriesNumber`", () -> entities.persist(new ByAnnotation()));
    return subjects;
  }

  private String upsert() {
    return format(
        requireNonNull(
            sql.queryForObject(
                "INSERT INTO counter AS c (name, issued) VALUES (?, 1) ON CONFLICT (name)"
                    + " DO UPDATE SET issued = c.issued + 1 RETURNING issued",
                Long.class,
                "upserted")));
  }

  private String lockAndIncrement() {
    return format(
        ++entities.find(CounterEntity.class, "locked", LockModeType.PESSIMISTIC_WRITE).issued);
  }

  private static String format(long value) {
    return "INV-%s-%06d".formatted(Year.now(ZoneOffset.UTC), value);
  }

  private void insert(String number) {
    sql.update("INSERT INTO by_hand (id, number) VALUES (?, ?)", UUID.randomUUID(), number);
  }

  private void persist(String number) {
    ByHand invoice = new ByHand();
    invoice.number = number;
    entities.persist(invoice);
  }

  private void addColumn(
      Table table, ExecutorService threads, int workMillis, int warmUps, int rounds)
      throws Exception {
    Map<String, List<Double>> rates = new LinkedHashMap<>();
    for (int round = -warmUps; round < rounds; round++) {
      for (var subject : subjects().entrySet()) {
        double rate = rate(threads, subject.getValue(), workMillis, rounds == 1 ? 0 : ROUND_MILLIS);
        if (round >= 0) {
          rates.computeIfAbsent(subject.getKey(), unused -> new ArrayList<>()).add(rate);
        }
      }
    }
    rates.forEach((label, samples) -> table.add(label, Figure.meanOf(samples)));
  }

  private double rate(ExecutorService threads, Runnable store, int workMillis, int millis)
      throws Exception {
    long beganNanos = System.nanoTime();
    Callable<Integer> worker =
        () -> {
          int commits = 0;
          do {
            transactions.executeWithoutResult(
                status -> {
                  store.run();
                  TimeSource.system().sleep(MILLISECONDS.toNanos(workMillis));
                });
            commits++;
          } while (System.nanoTime() - beganNanos < MILLISECONDS.toNanos(millis));
          return commits;
        };
    long commits = 0;
    for (Future<Integer> each : threads.invokeAll(Collections.nCopies(THREADS, worker))) {
      commits += each.get();
    }
    return 1e9 * commits / (System.nanoTime() - beganNanos);
  }

  private static HikariDataSource pool(Postgres postgres) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(postgres.url());
    pool.setMaximumPoolSize(THREADS);
    return pool;
  }

  private static LocalContainerEntityManagerFactoryBean unit(DataSource database) {
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setDataSource(database);
    unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    unit.setManagedTypes(
        PersistenceManagedTypes.of(
            ByHand.class.getName(), ByAnnotation.class.getName(), CounterEntity.class.getName()));
    unit.setJpaPropertyMap(Map.of("hibernate.hbm2ddl.auto", "create-only"));
    return unit;
  }
}
