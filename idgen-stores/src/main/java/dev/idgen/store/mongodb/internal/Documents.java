package dev.idgen.store.mongodb.internal;

import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;

/** The three operations that leases need of a MongoDB database, through either driver. */
public interface Documents {
  /** A failover keeps such a write, and so does a crash of a server that has no replica. */
  WriteConcern WRITES = WriteConcern.MAJORITY.withJournal(true);

  /** A holder must not take a write that timed out, and may yet be rolled back, for its lease. */
  ReadConcern READS = ReadConcern.MAJORITY;

  ReadPreference SERVER = ReadPreference.primary();

  /** A client has no limit by default, and a thread in a socket read ignores an interrupt. */
  long TIMEOUT_SECONDS = 10;

  List<BsonDocument> find(String collection, Bson filter);

  void insert(String collection, BsonDocument document);

  /** Returns whether a document matched. */
  boolean update(String collection, Bson filter, Bson change);
}
