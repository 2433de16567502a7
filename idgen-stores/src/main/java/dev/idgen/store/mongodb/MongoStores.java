package dev.idgen.store.mongodb;

import com.mongodb.client.MongoDatabase;
import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.mongodb.internal.BlockingDocuments;
import dev.idgen.store.mongodb.internal.MongoLeaseStore;
import dev.idgen.store.mongodb.internal.ReactiveDocuments;

/**
 * Creates lease stores in the collection {@code idgen_lease}, which the Spring Boot starter uses
 * too:
 *
 * <pre>{@code
 * LeaseStore store = MongoStores.leases(client.getDatabase("shop"));
 * SnowflakeGenerator ids = SnowflakeGenerator.builder().store(store).build();
 * }</pre>
 *
 * <p>Whatever the client's settings, a store writes to a majority and reads from the primary. It
 * takes part in no transaction, and never closes the client. It needs version 5.2 of the driver or
 * a later one.
 */
public final class MongoStores {
  private MongoStores() {}

  /** Returns the leases of the namespace {@code default}. */
  public static LeaseStore leases(MongoDatabase database) {
    return leases(database, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store that allows for lost writes, as after a restore.
   *
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(MongoDatabase database, String namespace) {
    return new MongoLeaseStore(new BlockingDocuments(database), namespace, false);
  }

  /**
   * Returns a lease store in a database that never loses a write, as {@code
   * idgen.lease.durable=true} does.
   */
  public static LeaseStore durableLeases(MongoDatabase database, String namespace) {
    return new MongoLeaseStore(new BlockingDocuments(database), namespace, true);
  }

  /** The same stores for the reactive driver, which they wait for on threads of their own. */
  public static final class Reactive {
    private Reactive() {}

    /** Returns the leases of the namespace {@code default}. */
    public static LeaseStore leases(com.mongodb.reactivestreams.client.MongoDatabase database) {
      return leases(database, Namespaces.DEFAULT);
    }

    /** Returns a lease store that allows for lost writes, as after a restore. */
    public static LeaseStore leases(
        com.mongodb.reactivestreams.client.MongoDatabase database, String namespace) {
      return new MongoLeaseStore(new ReactiveDocuments(database), namespace, false);
    }

    /** Returns a lease store in a database that never loses a write. */
    public static LeaseStore durableLeases(
        com.mongodb.reactivestreams.client.MongoDatabase database, String namespace) {
      return new MongoLeaseStore(new ReactiveDocuments(database), namespace, true);
    }
  }
}
