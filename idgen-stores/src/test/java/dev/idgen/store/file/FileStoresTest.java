package dev.idgen.store.file;

import dev.idgen.lease.LeaseStore;
import dev.idgen.store.LeaseStoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileStoresTest extends LeaseStoreContract {
  @TempDir static Path directory;

  @Override
  protected void startServer() {}

  @Override
  protected LeaseStore connect(String namespace) {
    return FileStores.leases(directory, namespace);
  }

  @Override
  protected String stored(String namespace, String key) throws IOException {
    return Files.readString(directory.resolve(namespace).resolve(key + ".lease"));
  }
}
