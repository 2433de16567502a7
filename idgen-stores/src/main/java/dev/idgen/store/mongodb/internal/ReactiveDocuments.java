package dev.idgen.store.mongodb.internal;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.MongoClientSettings;
import com.mongodb.reactivestreams.client.MongoCollection;
import com.mongodb.reactivestreams.client.MongoDatabase;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/** A database behind the reactive driver, which brings Reactor. */
public final class ReactiveDocuments implements Documents {
  private final MongoDatabase database;

  public ReactiveDocuments(MongoDatabase database) {
    this.database =
        database
            .withCodecRegistry(MongoClientSettings.getDefaultCodecRegistry())
            .withWriteConcern(WRITES)
            .withReadConcern(READS)
            .withReadPreference(SERVER)
            .withTimeout(TIMEOUT_SECONDS, SECONDS);
  }

  @Override
  public List<BsonDocument> find(String collection, Bson filter) {
    return await(named(collection).find(filter));
  }

  @Override
  public void insert(String collection, BsonDocument document) {
    await(named(collection).insertOne(document));
  }

  @Override
  public boolean update(String collection, Bson filter, Bson change) {
    return await(named(collection).updateOne(filter, change)).get(0).getMatchedCount() == 1;
  }

  private MongoCollection<BsonDocument> named(String collection) {
    return database.getCollection(collection, BsonDocument.class);
  }

  private static <T> List<T> await(Publisher<T> results) {
    return requireNonNull(Flux.from(results).collectList().block());
  }
}
