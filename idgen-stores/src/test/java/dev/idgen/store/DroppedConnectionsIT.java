package dev.idgen.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.lease.LeaseStore;
import dev.idgen.servers.Cable;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.store.internal.Idleness;
import dev.idgen.store.jdbc.JdbcStores;
import dev.idgen.store.redis.RedisStores;
import io.lettuce.core.RedisClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A gateway forgets the connection of a process that is frozen, and tells neither end. */
@Execution(ExecutionMode.CONCURRENT)
class DroppedConnectionsIT {
  @Test
  void theFirstCallToRedisAfterAPauseIsServed() throws Exception {
    try (Redis redis = Redis.started();
        Cable cable = new Cable(redis.port);
        RedisClient client = RedisClient.create("redis://127.0.0.1:" + cable.port)) {
      assertServedAfterAPause(RedisStores.Lettuce.leases(client), cable);
    }
  }

  @Test
  void theFirstCallToADatabaseAfterAPauseIsServed() throws Exception {
    try (Postgres postgres = Postgres.started();
        Cable cable = new Cable(postgres.port);
        HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(postgres.url().replace(":" + postgres.port, ":" + cable.port));
      pool.setMaximumPoolSize(1);
      assertServedAfterAPause(JdbcStores.leases(pool), cable);
    }
  }

  private static void assertServedAfterAPause(LeaseStore store, Cable cable) throws Exception {
    try {
      store.compareAndSet("1", null, "a");
      cable.dropConnections();
      Thread.sleep(Idleness.LIMIT.plusMillis(100).toMillis());

      assertThat(store.read("1")).isEqualTo("a");
    } finally {
      store.disconnect();
    }
  }
}
