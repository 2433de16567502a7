package dev.idgen.internal.beans;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.range.RangeGenerators;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

class DataSourcesTest {
  @Test
  void anExhaustedPoolBehindSpringsProxiesDoesNotBlockAFetch(@TempDir Path directory)
      throws Exception {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
      pool.setMaximumPoolSize(1);
      DataSource proxied =
          new TransactionAwareDataSourceProxy(new LazyConnectionDataSourceProxy(pool));
      try (Connection unused = pool.getConnection()) {
        Contexts.with(directory)
            .withBean(DataSource.class, () -> proxied)
            .run(
                context ->
                    assertThat(context.getBean(RangeGenerators.class).named("held").nextId())
                        .isEqualTo(1));
      }
    }
  }
}
