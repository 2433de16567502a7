package dev.idgen.store.file;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.internal.Namespaces;
import java.nio.file.Path;

/** Creates stores in a local directory. They coordinate the processes of one host only. */
public final class FileStores {
  private FileStores() {}

  /** Returns {@link #leases(Path, String)} for the namespace {@code default}. */
  public static LeaseStore leases(Path directory) {
    return leases(directory, Namespaces.DEFAULT);
  }

  /**
   * Returns a lease store with one subdirectory for each namespace.
   *
   * @param directory created when it is first needed. A Spring application's default is {@code
   *     .idgen} in the user's home directory.
   * @param namespace the pool of machine IDs, as in {@code idgen.lease.namespace}
   */
  public static LeaseStore leases(Path directory, String namespace) {
    return new FileLeaseStore(directory.resolve(Namespaces.normalize(namespace)));
  }
}
