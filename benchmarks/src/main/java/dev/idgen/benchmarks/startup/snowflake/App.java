package dev.idgen.benchmarks.startup.snowflake;

import dev.idgen.annotation.SnowflakeId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts, inserts a row, and prints the JVM's uptime. */
@SpringBootApplication
public class App {
  @Entity(name = "by_snowflake")
  static class Row {
    @Id @GeneratedValue @SnowflakeId @Nullable Long id;
  }

  public static void main(String[] args) {
    try (var context = SpringApplication.run(App.class, args)) {
      context.getBean(EntityManagerFactory.class).runInTransaction(it -> it.persist(new Row()));
      System.out.println(ManagementFactory.getRuntimeMXBean().getUptime());
    }
  }
}
