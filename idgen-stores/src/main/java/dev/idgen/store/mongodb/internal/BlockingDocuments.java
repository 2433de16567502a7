package dev.idgen.store.mongodb.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;

/** A database behind the blocking driver. */
public final class BlockingDocuments implements Documents {
  private final MongoDatabase database;

  public BlockingDocuments(MongoDatabase database) {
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
    return named(collection).find(filter).into(new ArrayList<>());
  }

  @Override
  public void insert(String collection, BsonDocument document) {
    named(collection).insertOne(document);
  }

  @Override
  public boolean update(String collection, Bson filter, Bson change) {
    return named(collection).updateOne(filter, change).getMatchedCount() == 1;
  }

  private MongoCollection<BsonDocument> named(String collection) {
    return database.getCollection(collection, BsonDocument.class);
  }
}
