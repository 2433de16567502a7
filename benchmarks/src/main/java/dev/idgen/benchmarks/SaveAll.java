package dev.idgen.benchmarks;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.jpa.repository.support.SimpleJpaRepository;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** Spring Data's {@code saveAll} through Hibernate into PostgreSQL, with JDBC batches of 50. */
final class SaveAll {
  @MappedSuperclass
  static class Row {
    String item = "a pot of green tea";
  }

  @Entity(name = "by_identity")
  static class ByIdentity extends Row {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable Long id;
  }

  @Entity(name = "by_sequence")
  static class BySequence extends Row {
    @Id
    @GeneratedValue(strategy = GenerationType.SEQUENCE)
    @Nullable Long id;
  }

  @Entity(name = "by_snowflake")
  static class BySnowflake extends Row {
    @Id @SnowflakeId @Nullable Long id;
  }

  private SaveAll() {}

  static Table measure(boolean brief) throws SQLException {
    try (Postgres postgres = Postgres.started();
        Connection connection = postgres.connect();
        var context = new AnnotationConfigApplicationContext()) {
      context.register(IdgenAutoConfiguration.class);
      context.registerBean(SnowflakeGenerator.class, () -> Subject.leased(10));
      context.registerBean(LocalContainerEntityManagerFactoryBean.class, () -> unit(connection));
      context.refresh();
      EntityManagerFactory unit = context.getBean(EntityManagerFactory.class);
      Map<String, List<Double>> rates = new LinkedHashMap<>();
      int rows = brief ? 10 : 5_000;
      for (int round = brief ? 0 : -15; round < (brief ? 1 : 30); round++) {
        System.out.println("Round " + round);
        record(rates, round, "IDENTITY", rate(unit, ByIdentity.class, ByIdentity::new, rows));
        record(
            rates,
            round,
            "Pooled sequence, 50 at a time",
            rate(unit, BySequence.class, BySequence::new, rows));
        record(
            rates,
            round,
            "idgen @SnowflakeId",
            rate(unit, BySnowflake.class, BySnowflake::new, rows));
      }
      Table table = new Table("Thousands of rows a second", 1, "saveAll");
      rates.forEach((label, samples) -> table.add(label, Figure.meanOf(samples)));
      return table;
    }
  }

  private static void record(
      Map<String, List<Double>> rates, int round, String label, double rate) {
    if (round >= 0) {
      rates.computeIfAbsent(label, unused -> new ArrayList<>()).add(rate);
    }
  }

  private static <T> double rate(
      EntityManagerFactory unit, Class<T> type, Supplier<T> fresh, int rows) {
    List<T> entities = Stream.generate(fresh).limit(rows).toList();
    long began = System.nanoTime();
    unit.runInTransaction(
        manager -> new SimpleJpaRepository<T, Long>(type, manager).saveAll(entities));
    return 1e6 * rows / (System.nanoTime() - began);
  }

  private static LocalContainerEntityManagerFactoryBean unit(Connection connection) {
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setDataSource(new SingleConnectionDataSource(connection, true));
    unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    unit.setManagedTypes(
        PersistenceManagedTypes.of(
            ByIdentity.class.getName(), BySequence.class.getName(), BySnowflake.class.getName()));
    unit.setJpaPropertyMap(
        Map.of("hibernate.hbm2ddl.auto", "create-only", "hibernate.jdbc.batch_size", 50));
    return unit;
  }
}
