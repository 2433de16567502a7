package dev.idgen.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.servers.ControlPlane;
import dev.idgen.servers.Etcd;
import dev.idgen.servers.Mongo;
import dev.idgen.servers.Postgres;
import dev.idgen.servers.Redis;
import dev.idgen.servers.Server;
import dev.idgen.servers.ZooKeeper;
import dev.idgen.snowflake.SnowflakeGenerator;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.util.Config;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Each snippet of settings in the manual gives a generator that works, on the store that it names
 * or else on PostgreSQL. The clients are beans, so the hosts in a snippet are never contacted.
 */
@Execution(ExecutionMode.CONCURRENT)
class ManualSettingsIT {
  private static final Map<String, PropertySourceLoader> LOADERS =
      Map.of(
          "yaml", new YamlPropertySourceLoader(),
          "properties", new PropertiesPropertySourceLoader());
  private static final Map<Class<?>, Server> SERVERS = new HashMap<>();
  private static final AtomicInteger NAMESPACES = new AtomicInteger();

  @TempDir Path directory;

  static List<Named<Manual.Block>> snippets() throws IOException {
    List<Named<Manual.Block>> snippets = new ArrayList<>();
    for (Path page : Manual.pages()) {
      Manual.blocks(Manual.read(page)).stream()
          .filter(block -> LOADERS.containsKey(block.language()))
          .forEach(block -> snippets.add(Named.of(page + ": " + block.text(), block)));
    }
    return snippets;
  }

  @AfterAll
  static void stopTheServers() {
    SERVERS.values().forEach(Server::close);
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void aSnippetGivesAGenerator(Manual.Block snippet) throws Exception {
    Map<String, String> settings = settingsOf(snippet);
    String store = settings.getOrDefault("idgen.lease.store", "auto");
    ApplicationContextRunner app =
        new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
            .withPropertyValues(
                settings.entrySet().stream().map(Object::toString).toArray(String[]::new))
            .withPropertyValues(
                "PUBLIC_ID_KEY=AAECAwQFBgcICQoLDA0ODw==",
                "POD_NAME=orders-0",
                "idgen.lease.namespace=snippet" + NAMESPACES.incrementAndGet());

    with(store, app, settings)
        .run(
            context -> {
              assertThat(context).as(snippet.text()).hasNotFailed();
              SnowflakeGenerator generator = context.getBean(SnowflakeGenerator.class);
              assertThat(generator.nextId()).isPositive();
              assertThat(generator.status().store())
                  .as(snippet.text())
                  .isEqualTo(store.equals("none") ? null : store.replace("auto", "jdbc"));
            });
  }

  private static Map<String, String> settingsOf(Manual.Block snippet) throws IOException {
    var text = new ByteArrayResource(snippet.text().getBytes(UTF_8));
    var source =
        (EnumerablePropertySource<?>) LOADERS.get(snippet.language()).load("snippet", text).get(0);
    Map<String, String> settings = new HashMap<>();
    for (String name : source.getPropertyNames()) {
      String value = String.valueOf(source.getProperty(name));
      settings.put(name, value.replaceAll("//[^/]+", "//127.0.0.1:" + Server.freePort()));
    }
    return settings;
  }

  private ApplicationContextRunner with(
      String store, ApplicationContextRunner app, Map<String, String> settings) throws Exception {
    String bean = settings.getOrDefault("idgen.lease.client-bean", "client");
    return switch (store) {
      case "auto", "jdbc" -> {
        String url = postgres(settings).url();
        yield app.withBean(bean, HikariDataSource.class, () -> pool(url));
      }
      case "r2dbc" -> {
        String url = "r2dbc:postgresql://postgres@127.0.0.1:" + postgres(settings).port;
        yield app.withBean(
            bean, ConnectionFactory.class, () -> ConnectionFactories.get(url + "/postgres"));
      }
      case "mongodb" -> {
        String url = server(Mongo.class, Mongo::new).url();
        MongoClient client = MongoClients.create(url);
        yield app.withBean(MongoClient.class, () -> client)
            .withBean(bean, MongoDatabase.class, () -> client.getDatabase("shop"));
      }
      case "redis" -> {
        int port = server(Redis.class, Redis::started).port;
        yield app.withBean(
            bean,
            LettuceConnectionFactory.class,
            () -> new LettuceConnectionFactory("127.0.0.1", port));
      }
      case "kubernetes" -> {
        ApiClient client = kubernetes();
        yield app.withBean(bean, ApiClient.class, () -> client)
            .withPropertyValues("POD_NAMESPACE=default");
      }
      case "zookeeper" -> withEndpoint(app, server(ZooKeeper.class, ZooKeeper::new));
      case "etcd" -> withEndpoint(app, server(Etcd.class, Etcd::new));
      case "file" -> app.withPropertyValues("idgen.lease.directory=" + directory);
      default -> app;
    };
  }

  private static ApplicationContextRunner withEndpoint(
      ApplicationContextRunner app, Server server) {
    return app.withPropertyValues("idgen.lease.endpoints=127.0.0.1:" + server.port);
  }

  private static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    return pool;
  }

  private static synchronized Postgres postgres(Map<String, String> settings) throws Exception {
    Postgres postgres = server(Postgres.class, Postgres::started);
    if (settings.containsKey("idgen.jdbc.schema")) {
      postgres.sql("CREATE SCHEMA IF NOT EXISTS " + settings.get("idgen.jdbc.schema"));
    }
    return postgres;
  }

  private static synchronized ApiClient kubernetes() throws Exception {
    ControlPlane cluster =
        server(
            ControlPlane.class,
            () -> {
              ControlPlane started = new ControlPlane();
              started.apply(Manual.ROOT.resolve("sample-app/k8s/lease-rbac.yaml"));
              return started;
            });
    return Config.fromConfig(cluster.kubeconfig(cluster.tokenOf("idgen")).toString());
  }

  private static synchronized <T extends Server> T server(Class<T> type, Callable<T> start)
      throws Exception {
    if (!SERVERS.containsKey(type)) {
      SERVERS.put(type, start.call());
    }
    return type.cast(SERVERS.get(type));
  }
}
