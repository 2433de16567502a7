package dev.idgen.internal.machineid;

import dev.idgen.internal.machineid.redis.SpringRedisPort;
import dev.idgen.store.redis.internal.RedisLeaseStore;
import java.util.List;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Leases from the Redis that the application's connection factory points to. */
final class RedisStoreProvider implements StoreProvider {
  private static final String CLIENT =
      "org.springframework.data.redis.connection.RedisConnectionFactory";

  @Override
  public List<String> clientTypes() {
    return List.of(CLIENT);
  }

  @Override
  public StoreChoice open(StoreContext context) {
    String bean = context.client(this, "Add spring-boot-starter-data-redis");
    return StoreChoice.through(
        bean,
        new RedisLeaseStore(
            new SpringRedisPort(context.beans().get(bean, RedisConnectionFactory.class)),
            context.namespace()));
  }
}
