package dev.idgen.store.mongodb.internal;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Updates.set;
import static java.util.stream.Collectors.toMap;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoServerException;
import dev.idgen.IdUnavailableException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import java.util.Map;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * One document for each lease record: {@code {_id: "<namespace>/<key>", value: "<record>"}}. The
 * index on {@code _id} makes a first write exclusive and serves a list, so nothing is created
 * beforehand.
 */
public final class MongoLeaseStore implements LeaseStore {
  private static final String ID = "_id";
  private static final String VALUE = "value";
  private static final int UNAUTHORIZED = 13;

  private final Documents documents;
  private final String collection;
  private final String namespace;
  private final boolean durable;

  /** Takes whether the database is promised never to lose a write. */
  public MongoLeaseStore(Documents documents, String namespace, boolean durable) {
    this(documents, "idgen_lease", Namespaces.normalize(namespace), durable);
  }

  private MongoLeaseStore(
      Documents documents, String collection, String namespace, boolean durable) {
    this.documents = documents;
    this.collection = collection;
    this.namespace = namespace;
    this.durable = durable;
  }

  /** Returns the store of the note that says where this namespace keeps its leases. */
  public MongoLeaseStore notes() {
    return new MongoLeaseStore(documents, "idgen_fleet", namespace, durable);
  }

  /** Returns whether the namespace has a record that this user may read. */
  public boolean holdsLeases() {
    try {
      return !list().isEmpty();
    } catch (IdUnavailableException notPermitted) {
      return false;
    }
  }

  @Override
  public String name() {
    return "mongodb";
  }

  /** The character after the slash is the digit zero. */
  @Override
  public Map<String, String> list() {
    return find(and(gte(ID, namespace + "/"), lt(ID, namespace + "0")));
  }

  @Override
  public @Nullable String read(String key) {
    return find(eq(ID, idOf(key))).get(key);
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value) {
    return explained(
        () ->
            expected == null
                ? insert(key, value)
                : documents.update(
                    collection, and(eq(ID, idOf(key)), eq(VALUE, expected)), set(VALUE, value)));
  }

  /** A majority keeps a write through a failover, but not through a restore. */
  @Override
  public boolean canForget() {
    return !durable;
  }

  private String idOf(String key) {
    return namespace + "/" + key;
  }

  private Map<String, String> find(Bson filter) {
    return explained(() -> documents.find(collection, filter)).stream()
        .collect(
            toMap(
                found -> found.getString(ID).getValue().substring(namespace.length() + 1),
                found -> found.getString(VALUE).getValue()));
  }

  private boolean insert(String key, String value) {
    try {
      documents.insert(
          collection,
          new BsonDocument(ID, new BsonString(idOf(key))).append(VALUE, new BsonString(value)));
      return true;
    } catch (MongoServerException e) {
      if (ErrorCategory.fromErrorCode(e.getCode()) == ErrorCategory.DUPLICATE_KEY) {
        return false;
      }
      throw e;
    }
  }

  private <T> T explained(Supplier<T> operation) {
    try {
      return operation.get();
    } catch (MongoServerException e) {
      if (e.getCode() == UNAUTHORIZED) {
        throw new IdUnavailableException(
            "MongoDB does not permit this user to use the collection " + collection + ".",
            "Grant the actions find, insert and update on idgen_lease and idgen_fleet, as the role"
                + " readWrite does; or name another store in idgen.lease.store.",
            e);
      }
      throw e;
    }
  }
}
