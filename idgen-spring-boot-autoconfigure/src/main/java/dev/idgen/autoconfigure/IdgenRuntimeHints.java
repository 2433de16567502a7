package dev.idgen.autoconfigure;

import dev.idgen.internal.actuate.Boot3HealthIndicator;
import dev.idgen.internal.beans.DatabaseInitializers;
import dev.idgen.internal.machineid.Stores;
import dev.idgen.internal.persistence.hibernate.HibernateIdGenerator;
import dev.idgen.internal.persistence.hibernate.type.PublicIdBinder;
import dev.idgen.lease.LeaseStore;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.util.ClassUtils;

/** Names what is reached by reflection, for a native image. */
final class IdgenRuntimeHints implements RuntimeHintsRegistrar {

  @Override
  public void registerHints(RuntimeHints hints, @Nullable ClassLoader loader) {
    Stream.of(
            Stores.clientTypes(),
            DatabaseInitializers.TYPES,
            List.of(
                LeaseStore.class.getName(),
                "com.zaxxer.hikari.HikariCredentialsProvider",
                "com.zaxxer.hikari.HikariDataSource"))
        .flatMap(List::stream)
        .forEach(type -> hints.reflection().registerTypeIfPresent(loader, type));
    if (ClassUtils.isPresent("org.hibernate.Session", loader)) {
      hints
          .reflection()
          .registerType(HibernateIdGenerator.class, MemberCategory.INVOKE_PUBLIC_CONSTRUCTORS)
          .registerType(PublicIdBinder.class, MemberCategory.INVOKE_PUBLIC_CONSTRUCTORS);
      hints
          .proxies()
          .registerJdkProxy(TypeReference.of("org.hibernate.cache.spi.CacheImplementor"));
    }
    hints
        .reflection()
        .registerTypeIfPresent(
            loader,
            "org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory",
            type -> type.withField("configuration"));
    for (String type :
        List.of("projection.EntityProjection", "util.TypeInformation", "core.TypeInformation")) {
      hints
          .reflection()
          .registerTypeIfPresent(
              loader, "org.springframework.data." + type, MemberCategory.INVOKE_PUBLIC_METHODS);
    }
    if (ClassUtils.isPresent(Boot3HealthIndicator.INDICATOR, loader)) {
      hints.proxies().registerJdkProxy(TypeReference.of(Boot3HealthIndicator.INDICATOR));
      for (String type :
          List.of(
              Boot3HealthIndicator.INDICATOR,
              Boot3HealthIndicator.HEALTH,
              Boot3HealthIndicator.HEALTH + "$Builder")) {
        hints
            .reflection()
            .registerTypeIfPresent(loader, type, MemberCategory.INVOKE_PUBLIC_METHODS);
      }
    }
  }
}
