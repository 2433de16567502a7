package dev.idgen.internal.machineid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.lease.LeaseStore;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.store.file.FileStores;
import java.nio.file.Path;
import java.util.UUID;
import org.springframework.util.StringUtils;

/** Leases from a local directory, which protects one host only. */
final class FileStoreProvider implements StoreProvider {
  @Override
  public StoreChoice open(StoreContext context) {
    String configured = context.settings().directory();
    Path directory =
        StringUtils.hasText(configured)
            ? Path.of(configured)
            : Path.of(System.getProperty("user.home"), ".idgen");
    return StoreChoice.of(FileStores.leases(directory, context.namespace()));
  }

  /** Returns a scratch store, which keeps the test contexts of one user and layout apart. */
  static LeaseStore forTestSlices(SnowflakeLayout layout) {
    String name =
        "idgen-test-"
            + UUID.nameUUIDFromBytes((System.getProperty("user.name") + layout).getBytes(UTF_8));
    return FileStores.leases(Path.of(System.getProperty("java.io.tmpdir")), name);
  }
}
