package dev.idgen.internal.persistence.hibernate;

import dev.idgen.servers.Postgres;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Repeats the cases in which the database matters on a real PostgreSQL server. */
class PostgresTest {
  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void start() {
    postgres = Postgres.started();
  }

  private static DataSource schema(String name) {
    postgres.sql("CREATE SCHEMA " + name);
    return new DriverManagerDataSource(postgres.url() + "&currentSchema=" + name);
  }

  @Nested
  class KeyMappings extends KeyMappingsTest {
    @Override
    DataSource database() {
      return schema("mappings");
    }
  }

  @Nested
  class AssignedKeys extends AssignedKeysTest {
    @Override
    DataSource database() {
      return schema("assigned");
    }
  }

  @Nested
  class GeneratedKeys extends GeneratedValueTest {
    @Override
    DataSource database() {
      return schema("always");
    }
  }

  @Nested
  class EmptyKeys extends EmptyKeysTest {
    @Override
    DataSource database() {
      return schema("blank");
    }
  }

  @Nested
  class WrapperMappings extends WrapperMappingsTest {
    @Override
    DataSource database() {
      return schema("wrappers");
    }
  }

  @Nested
  class PublicKeys extends PublicKeysTest {
    @Override
    DataSource database() {
      return schema("texts");
    }
  }

  @Nested
  class WrapperQueries extends WrapperQueriesTest {
    @Override
    DataSource database() {
      return schema("queries");
    }
  }
}
