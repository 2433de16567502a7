package dev.idgen.internal.series;

import dev.idgen.series.Series;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.store.jdbc.JdbcSeries;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Random;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * A program without an application context, which stores numbers in two scopes and two years and
 * rolls back every third transaction. At its last one it exits, or holds its numbers until killed.
 */
public final class SeriesWorker {
  static final String HOLDING = "Holding uncommitted numbers";

  private SeriesWorker() {}

  public static void main(String[] args) throws Exception {
    DataSource database = new DriverManagerDataSource(args[0]);
    int transactions = Integer.parseInt(args[1]);
    Random random = new Random(transactions);
    SeriesDefinition definition =
        SeriesDefinition.of("crashes", "{scope}-{yyyy}-{n}").withZone(ZoneOffset.UTC);
    Series series = JdbcSeries.in(database).add(definition).open().named("crashes");
    try (Connection connection = database.getConnection();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO issued VALUES (?)")) {
      connection.setAutoCommit(false);
      System.out.println("Ready");
      System.in.read();
      for (int i = 1; i <= transactions; i++) {
        Series counter =
            series
                .using(connection)
                .in(random.nextBoolean() ? "north" : "south")
                .on(LocalDate.of(2025 + random.nextInt(2), 6, 1));
        for (String number : counter.next(1 + random.nextInt(3))) {
          insert.setString(1, number);
          insert.executeUpdate();
        }
        if (i == transactions && args[2].equals("hold")) {
          System.out.println(HOLDING);
          System.in.read();
        }
        if (i % 3 == 0) {
          connection.rollback();
        } else {
          connection.commit();
        }
      }
    }
  }
}
