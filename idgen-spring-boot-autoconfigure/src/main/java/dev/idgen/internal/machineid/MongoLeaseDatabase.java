package dev.idgen.internal.machineid;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.StoreCalls;
import dev.idgen.store.mongodb.internal.MongoLeaseStore;
import java.time.Duration;

/** A MongoDB database, behind either driver. */
record MongoLeaseDatabase(String bean, MongoLeaseStore leases) implements LeaseDatabase {
  @Override
  public boolean isEmbedded() {
    return false;
  }

  @Override
  public boolean holdsLeases() {
    try {
      return StoreCalls.within(Duration.ofSeconds(20), leases::holdsLeases);
    } catch (Exception e) {
      throw new IdUnavailableException(
          "The database '%s', which may hold the machine ID leases, cannot be read: %s."
              .formatted(bean, Messages.rootCause(e)),
          "Bring the database back online, or name the fleet's store in idgen.lease.store.",
          e);
    }
  }

  /** A user who may not read a collection is not told whether it exists. */
  @Override
  public boolean mayHaveNote() {
    return true;
  }

  @Override
  public LeaseStore notes() {
    return leases.notes();
  }
}
