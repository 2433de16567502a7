package dev.idgen.benchmarks;

import dev.idgen.servers.Postgres;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ten million rows into a PostgreSQL table whose primary key outgrows the buffers. */
final class Inserts {
  private static final int BATCH = 1_000;
  private static final int SLICES = 100;

  private record Key(String label, String type, @Nullable Supplier<Object> ids) {}

  private Inserts() {}

  static Table measure(boolean brief) throws SQLException {
    Table table =
        new Table(
            "Thousands of rows a second",
            3,
            "1st million",
            "5th million",
            "10th million",
            "All",
            "Index, MB",
            "WAL, MB");
    try (SnowflakeGenerator snowflakes = Subject.leased(10);
        Postgres postgres = Postgres.started("shared_buffers=64MB")) {
      for (Key key :
          List.of(
              new Key("bigint identity", "bigint GENERATED ALWAYS AS IDENTITY", null),
              new Key("idgen Snowflake", "bigint", snowflakes::nextId),
              new Key("idgen UUIDv7", "uuid", UuidV7Generator.create()::nextId),
              new Key("UUIDv4", "uuid", UUID::randomUUID))) {
        postgres.sql(
            "DROP TABLE IF EXISTS orders; CREATE TABLE orders (id "
                + key.type
                + " PRIMARY KEY, item text); CHECKPOINT");
        String walStart = postgres.sql("SELECT pg_current_wal_lsn()");
        List<Double> rates = fill(postgres, key, brief ? 1 : 100);
        table.add(
            key.label,
            Figure.meanOf(rates.subList(0, 10)),
            Figure.meanOf(rates.subList(40, 50)),
            Figure.meanOf(rates.subList(90, 100)),
            Figure.exactly(SLICES / rates.stream().mapToDouble(rate -> 1 / rate).sum()),
            megabytes(postgres.sql("SELECT pg_relation_size('orders_pkey')")),
            megabytes(postgres.sql("SELECT pg_current_wal_lsn() - '" + walStart + "'")));
      }
    }
    return table;
  }

  /** Returns the rate in each slice. The time includes the making of the keys. */
  private static List<Double> fill(Postgres postgres, Key key, int batchesInASlice)
      throws SQLException {
    String sql =
        key.ids == null
            ? "INSERT INTO orders (item) SELECT 'a pot of green tea' FROM generate_series(1, "
                + BATCH
                + ")"
            : "INSERT INTO orders SELECT unnest(?), 'a pot of green tea'";
    List<Double> rates = new ArrayList<>();
    try (Connection connection = postgres.connect();
        PreparedStatement insert = connection.prepareStatement(sql)) {
      while (rates.size() < SLICES) {
        long began = System.nanoTime();
        for (int batch = 0; batch < batchesInASlice; batch++) {
          if (key.ids != null) {
            insert.setArray(
                1,
                connection.createArrayOf(
                    key.type, Stream.generate(key.ids).limit(BATCH).toArray()));
          }
          insert.executeUpdate();
        }
        rates.add(1e6 * batchesInASlice * BATCH / (System.nanoTime() - began));
        if (rates.size() % 10 == 0) {
          System.out.println(key.label + ": " + rates.size() + "%");
        }
      }
    }
    return rates;
  }

  private static Figure megabytes(String bytes) {
    return Figure.exactly(Double.parseDouble(bytes) / 1e6);
  }
}
