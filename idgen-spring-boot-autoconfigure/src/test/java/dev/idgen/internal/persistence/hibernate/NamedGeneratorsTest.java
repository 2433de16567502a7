package dev.idgen.internal.persistence.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.snowflake.SnowflakeGenerator;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;

/** {@code @SnowflakeId("beanName")} selects a generator bean. */
class NamedGeneratorsTest {
  @TempDir Path directory;

  @Entity(name = "Shipment")
  static class Shipment {
    @Id @GeneratedValue @SnowflakeId Long id;

    @SnowflakeId("partner")
    Long partnerId;
  }

  static class Partner {
    @Bean(defaultCandidate = false)
    SnowflakeGenerator partner() {
      return SnowflakeGenerator.builder().machineId(77).build();
    }
  }

  @Test
  void aNamedBeanServesItsAttributeAndTheDefaultBeanTheOthers() {
    Units.application(directory, Shipment.class)
        .withPropertyValues("idgen.machine-id.value=5")
        .withUserConfiguration(Partner.class)
        .run(
            context -> {
              Shipment shipment =
                  Units.persist(context.getBean(EntityManagerFactory.class), new Shipment());

              assertThat(shipment.id >> 12 & 1023).isEqualTo(5);
              assertThat(shipment.partnerId >> 12 & 1023).isEqualTo(77);
              assertThat(context.getBeanFactory().getDependentBeans("partner")).contains("one");
            });
  }

  @Test
  void aMissingBeanOrOneOfAnotherTypeFailsAtStartup() {
    ApplicationContextRunner application = Units.application(directory, Shipment.class);
    String[] words = {"Shipment.partnerId", "'partner'", "[idgenSnowflakeGenerator]"};

    Units.assertStartupFails(application, words);
    Units.assertStartupFails(application.withBean("partner", String.class, () -> "other"), words);
  }
}
