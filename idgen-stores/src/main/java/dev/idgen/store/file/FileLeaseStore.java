package dev.idgen.store.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.idgen.lease.LeaseStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file for each record, replaced atomically under a lock. */
final class FileLeaseStore implements LeaseStore {
  private static final String SUFFIX = ".lease";

  private final Path directory;

  FileLeaseStore(Path directory) {
    this.directory = directory;
  }

  @Override
  public String name() {
    return "file";
  }

  @Override
  public Map<String, String> list() throws IOException {
    Map<String, String> records = new HashMap<>();
    try (var files = Files.newDirectoryStream(Files.createDirectories(directory), "*" + SUFFIX)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        records.put(name.substring(0, name.length() - SUFFIX.length()), Files.readString(file));
      }
    }
    return records;
  }

  @Override
  public @Nullable String read(String key) throws IOException {
    try {
      return Files.readString(directory.resolve(key + SUFFIX));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public boolean compareAndSet(String key, @Nullable String expected, String value)
      throws IOException {
    Path lock = Files.createDirectories(directory).toRealPath().resolve("lock");
    // A file lock belongs to the JVM, so its threads synchronize here, across class loaders.
    synchronized (lock.toString().intern()) {
      try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE)) {
        channel.lock();
        if (!Objects.equals(read(key), expected)) {
          return false;
        }
        Path next = directory.resolve("next");
        Files.writeString(
            next,
            value,
            CREATE,
            WRITE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.SYNC);
        Files.move(next, directory.resolve(key + SUFFIX), StandardCopyOption.ATOMIC_MOVE);
        syncDirectory();
        return true;
      }
    }
  }

  /** Makes a rename survive a power failure. */
  private void syncDirectory() {
    try (FileChannel entries = FileChannel.open(directory)) {
      entries.force(true);
    } catch (IOException e) {
      // Windows, and some network file systems, cannot sync a directory.
    }
  }
}
