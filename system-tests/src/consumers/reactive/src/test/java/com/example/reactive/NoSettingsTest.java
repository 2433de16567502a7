package com.example.reactive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.test.context.TestPropertySource;

/** The application with no {@code idgen.*} property, and a Redis beside its databases. */
@TestPropertySource(
    properties = {
      "spring.config.name=none",
      "spring.data.redis.url=redis://127.0.0.1:${test.redis.port}/1",
      "spring.mongodb.uri=${test.mongo.url}-${documents}",
      "spring.data.mongodb.uri=${spring.mongodb.uri}",
      "spring.autoconfigure.exclude=org.springframework.boot.r2dbc.autoconfigure.R2dbcAutoConfiguration"
    })
class NoSettingsTest {
  /** It leaves out the controller, whose public IDs need a key. */
  @EnableAutoConfiguration
  static class DataOnly {}

  private static void assertLeased(Note saved, SnowflakeGenerator ids, String store) {
    assertThat(ids.status()).extracting("leased", "store").containsExactly(true, store);
    assertThat(ids.layout().valueOf(SnowflakeLayout.Role.MACHINE, saved.id()))
        .isEqualTo((long) ids.status().machineId());
  }

  @Nested
  @SpringBootTest(
      classes = DataOnly.class,
      properties = {
        "spring.datasource.url=jdbc:postgresql://127.0.0.1:${test.postgres.port}/postgres?user=postgres",
        "spring.sql.init.mode=always",
        "documents=beside-sql"
      })
  class OnPostgreSql {
    @Test
    void leasesFromIt(@Autowired JdbcAggregateTemplate rows, @Autowired SnowflakeGenerator ids) {
      assertLeased(rows.save(new Note(null, "a")), ids, "jdbc");
    }
  }

  @Nested
  @SpringBootTest(classes = DataOnly.class, properties = "documents=alone")
  class OnMongoDb {
    @Test
    void leasesFromIt(@Autowired MongoTemplate documents, @Autowired SnowflakeGenerator ids) {
      assertLeased(documents.save(new Note(null, "a")), ids, "mongodb");
    }
  }
}
