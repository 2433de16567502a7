package dev.idgen.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.servers.Database;
import dev.idgen.snowflake.SnowflakeLayout;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The PostgreSQL script as the core's jar ships it. */
public final class SqlScript {
  private SqlScript() {}

  public static void runOn(Database database) {
    try (InputStream script = SnowflakeLayout.class.getResourceAsStream("snowflake.sql")) {
      database.sql(new String(script.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
