package dev.idgen.store.jdbc;

import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.idgen.range.RangeGenerator;
import dev.idgen.range.RangeStore;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;

/** Closes what a test has opened, in reverse order. */
abstract class Fixture {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  static ConditionFactory soon() {
    return await().pollInSameThread().atMost(Duration.ofSeconds(30));
  }

  static List<Long> draw(RangeGenerator range, int count) {
    return Stream.generate(range::nextId).limit(count).toList();
  }

  <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  HikariDataSource pool(String url, int size) {
    HikariDataSource pool = closing(new HikariDataSource());
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(size);
    return pool;
  }

  RangeGenerator range(RangeStore store, String name, int blockSize) {
    RangeGenerator range = RangeGenerator.builder(store, name).blockSize(blockSize).build();
    closing(range::stop);
    return range;
  }

  @AfterEach
  void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }
}
