package dev.idgen.internal.machineid;

import dev.idgen.store.jdbc.internal.SqlLeaseStore;

/** A database behind JDBC or R2DBC. */
record SqlLeaseDatabase(String bean, SqlLeaseStore leases) implements LeaseDatabase {
  @Override
  public boolean isEmbedded() {
    return leases.isEmbedded();
  }

  @Override
  public boolean holdsLeases() {
    return leases.holdsLeases();
  }

  @Override
  public boolean mayHaveNote() {
    return notes().holdsLeases();
  }

  @Override
  public SqlLeaseStore notes() {
    return leases.notes();
  }
}
