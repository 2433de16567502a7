package com.example.reactive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeGenerator;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jdbc.test.autoconfigure.DataJdbcTest;
import org.springframework.boot.data.mongodb.test.autoconfigure.DataMongoTest;
import org.springframework.boot.data.r2dbc.test.autoconfigure.DataR2dbcTest;
import org.springframework.boot.data.redis.test.autoconfigure.DataRedisTest;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.webflux.test.autoconfigure.WebFluxTest;
import org.springframework.data.jdbc.core.JdbcAggregateTemplate;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.util.ClassUtils;

class NotesTest {
  @Nested
  @SpringBootTest(
      properties =
          "spring.autoconfigure.exclude=org.springframework.boot.r2dbc.autoconfigure.R2dbcAutoConfiguration")
  class Whole {
    @Test
    void leasesFromRedisWithNoHibernate(
        @Autowired SnowflakeGenerator generator, @Autowired JdbcAggregateTemplate rows) {
      assertThat(ClassUtils.isPresent("org.hibernate.Session", null)).isFalse();
      assertThat(rows.save(new Note(null, "a")).id()).isPositive();
      assertThat(generator.status().store()).isEqualTo("redis");
    }
  }

  @Nested
  @DataJdbcTest
  class Jdbc {
    @Test
    void fillsARecord(@Autowired JdbcAggregateTemplate rows) {
      Note saved = rows.save(new Note(null, "a"));

      assertThat(rows.findById(saved.id(), Note.class)).isEqualTo(saved);
    }
  }

  @Nested
  @DataMongoTest
  class Documents {
    @Test
    void fillsARecord(@Autowired MongoTemplate documents) {
      Note saved = documents.save(new Note(null, "a"));

      assertThat(documents.findById(saved.id(), Note.class)).isEqualTo(saved);
    }
  }

  @Nested
  @DataRedisTest
  class Cache {
    @Test
    void takesNoLeaseInTheApplicationsStore(@Autowired SnowflakeGenerator generator) {
      assertThat(generator.status().store()).isEqualTo("file");
    }
  }

  @Nested
  @DataR2dbcTest
  class Reactive {
    @Test
    void hasAGenerator(@Autowired SnowflakeGenerator generator) {
      assertThat(generator.nextId()).isPositive();
    }
  }

  @Nested
  @WebFluxTest
  class Flux {
    @Test
    void readsAPublicIdAndWritesAString(
        @Autowired WebTestClient web, @Autowired PublicIds publicIds) {
      web.get()
          .uri("/notes/" + publicIds.encode("note", 41))
          .exchange()
          .expectBody()
          .json("{\"id\": \"41\"}");
      web.get().uri("/notes/41").exchange().expectStatus().isBadRequest();
      web.get().uri("/notes/note_" + "0".repeat(22)).exchange().expectStatus().isBadRequest();
      web.get()
          .uri("/copies/394857203948572673")
          .exchange()
          .expectBody()
          .json("{\"id\": \"394857203948572673\"}");
    }
  }
}
