package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import java.nio.file.Path;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.mongodb.autoconfigure.DataMongoAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.mongodb.autoconfigure.MongoAutoConfiguration;
import org.springframework.boot.r2dbc.autoconfigure.R2dbcAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Servers that several applications share. Each application is pod 0 of its StatefulSet. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FleetServers {
  /** What gives an application the client of one server. */
  record Client(AutoConfigurations beans, String setting) {
    Client(String setting, Class<?>... configurations) {
      this(AutoConfigurations.of(configurations), setting);
    }
  }

  @AutoClose final Postgres postgres = Postgres.started("fsync=off");
  @AutoClose final Redis redisServer = Redis.started();
  @AutoClose final Mongo mongoServer = new Mongo();

  final Client jdbc = jdbc(postgres.url());
  final Client r2dbc =
      new Client(
          "spring.r2dbc.url=r2dbc:postgresql://postgres@127.0.0.1:" + postgres.port + "/postgres",
          R2dbcAutoConfiguration.class);
  final Client redis = redis(redisServer.address());
  final Client mongo = mongo(mongoServer.url());
  final String nowhere = "127.0.0.1:" + Server.freePort();

  String namespace;
  Path directory;

  @BeforeEach
  void newFleet(@TempDir Path scratch) {
    namespace = "n" + UUID.randomUUID();
    directory = scratch;
  }

  static Client jdbc(String url) {
    return new Client("spring.datasource.url=" + url, DataSourceAutoConfiguration.class);
  }

  static Client redis(String address) {
    return new Client("spring.data.redis.url=redis://" + address, DataRedisAutoConfiguration.class);
  }

  static Client mongo(String url) {
    return new Client(
        "spring.mongodb.uri=" + url,
        MongoAutoConfiguration.class,
        DataMongoAutoConfiguration.class);
  }

  ApplicationContextRunner app(Client... clients) {
    ApplicationContextRunner app =
        Contexts.onAuto(directory)
            .withBean(Contexts.User.class)
            .withPropertyValues(
                "idgen.lease.namespace=" + namespace, "idgen.lease.durable=true", "POD_INDEX=0");
    for (Client client : clients) {
      app = app.withConfiguration(client.beans).withPropertyValues(client.setting);
    }
    return app;
  }

  ApplicationContextRunner naming(String store, Client... clients) {
    return app(clients).withPropertyValues("idgen.lease.store=" + store);
  }

  /** Creates a database and returns its URL. */
  String newDatabase() {
    String name = "d" + UUID.randomUUID().toString().replace("-", "");
    postgres.sql("CREATE DATABASE " + name);
    return postgres.url().replaceFirst("/postgres\\b", "/" + name);
  }

  static DataSource at(String url) {
    return new DriverManagerDataSource(url);
  }

  static void assertStarts(ApplicationContextRunner app, String store) {
    app.run(context -> assertThat(status(context).store()).isEqualTo(store));
  }

  /** Asserts that the second starts while the first runs, on another machine ID. */
  static void assertRunTogether(
      ApplicationContextRunner first, ApplicationContextRunner second, String store) {
    first.run(
        one ->
            second.run(
                two -> {
                  assertThat(status(two).store()).isEqualTo(store);
                  assertThat(status(two).machineId()).isNotEqualTo(status(one).machineId());
                }));
  }

  static void whileRunning(ApplicationContextRunner app, Runnable check) {
    app.run(
        context -> {
          assertThat(status(context).leased()).isTrue();
          check.run();
        });
  }
}
