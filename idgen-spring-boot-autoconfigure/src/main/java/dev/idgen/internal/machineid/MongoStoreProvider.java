package dev.idgen.internal.machineid;

import static java.util.Objects.requireNonNull;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.store.mongodb.internal.BlockingDocuments;
import dev.idgen.store.mongodb.internal.Documents;
import dev.idgen.store.mongodb.internal.MongoLeaseStore;
import dev.idgen.store.mongodb.internal.ReactiveDocuments;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.ReactiveMongoTemplate;

/**
 * Leases from the MongoDB database that the application writes to. A template says which that is,
 * whereas Spring Boot's database factory may stand unused beside it and name {@code test}.
 */
final class MongoStoreProvider implements DatabaseProvider {
  private static final String TEMPLATE = "org.springframework.data.mongodb.core.MongoTemplate";
  private static final String REACTIVE_TEMPLATE =
      "org.springframework.data.mongodb.core.ReactiveMongoTemplate";
  private static final String DATABASE = "com.mongodb.client.MongoDatabase";
  private static final String REACTIVE_DATABASE =
      "com.mongodb.reactivestreams.client.MongoDatabase";
  private static final String CLIENT = "com.mongodb.client.MongoClient";
  private static final String REACTIVE_CLIENT = "com.mongodb.reactivestreams.client.MongoClient";

  @Override
  public List<String> clientTypes() {
    return List.of(
        TEMPLATE, REACTIVE_TEMPLATE, DATABASE, REACTIVE_DATABASE, CLIENT, REACTIVE_CLIENT);
  }

  /** A bare client counts only if nothing else does, and if a property names its database. */
  @Override
  public List<String> clients(StoreContext context) {
    List<String> named = namesOf(context, TEMPLATE, REACTIVE_TEMPLATE, DATABASE, REACTIVE_DATABASE);
    List<String> bare = namesOf(context, CLIENT, REACTIVE_CLIENT);
    return named.isEmpty() && !bare.isEmpty() && configuredDatabase(context).isPresent()
        ? bare
        : named;
  }

  @Override
  public String remedyForNoClient(StoreContext context) {
    return "Add spring-boot-starter-data-mongodb or its reactive twin, or declare the"
        + " MongoDatabase as a bean";
  }

  @Override
  public LeaseDatabase database(StoreContext context, String bean) {
    Object client = context.beans().get(bean, Object.class);
    Documents documents;
    try {
      documents =
          namesOf(context, TEMPLATE, DATABASE, CLIENT).contains(bean)
              ? Blocking.documents(context, client)
              : Reactive.documents(context, client);
    } catch (RuntimeException e) {
      throw new IdConfigurationException(
          "The bean '%s' does not say which MongoDB database it writes to: %s."
              .formatted(bean, Messages.rootCause(e)),
          "If it routes by tenant, declare a MongoDatabase bean that all writers share, and name it"
              + " in idgen.lease.client-bean with idgen.lease.store=mongodb; or name another"
              + " store.");
    }
    return new MongoLeaseDatabase(
        bean, new MongoLeaseStore(documents, context.namespace(), context.settings().durable()));
  }

  private static List<String> namesOf(StoreContext context, String... types) {
    return Stream.of(types).flatMap(type -> context.beans().namesOf(type).stream()).toList();
  }

  /** The properties' prefix is the first on Spring Boot 4, and the second on Spring Boot 3. */
  private static Optional<String> configuredDatabase(StoreContext context) {
    return Stream.of("spring.mongodb.", "spring.data.mongodb.")
        .flatMap(
            prefix -> {
              String uri = context.environment().getProperty(prefix + "uri");
              return Stream.of(
                  context.environment().getProperty(prefix + "database"),
                  uri == null ? null : new ConnectionString(uri).getDatabase());
            })
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The template comes last, so that an application without Spring Data does not load it. */
  private static final class Blocking {
    static Documents documents(StoreContext context, Object bean) {
      if (bean instanceof MongoClient client) {
        return new BlockingDocuments(client.getDatabase(configuredDatabase(context).orElseThrow()));
      }
      return new BlockingDocuments(
          bean instanceof MongoDatabase database
              ? database
              : ((MongoTemplate) bean).getMongoDatabaseFactory().getMongoDatabase());
    }
  }

  private static final class Reactive {
    static Documents documents(StoreContext context, Object bean) {
      if (bean instanceof com.mongodb.reactivestreams.client.MongoClient client) {
        return new ReactiveDocuments(client.getDatabase(configuredDatabase(context).orElseThrow()));
      }
      return new ReactiveDocuments(
          bean instanceof com.mongodb.reactivestreams.client.MongoDatabase database
              ? database
              : requireNonNull(
                  ((ReactiveMongoTemplate) bean)
                      .getMongoDatabaseFactory()
                      .getMongoDatabase()
                      .block()));
    }
  }
}
