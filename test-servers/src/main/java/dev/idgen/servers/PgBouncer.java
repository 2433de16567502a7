package dev.idgen.servers;

import java.util.List;

/** PgBouncer in transaction mode, in front of every database of a PostgreSQL server. */
public final class PgBouncer extends Database {
  private final List<String> command =
      Programs.unprivileged(Programs.find("pgbouncer", "Debian's pgbouncer"), "pgbouncer.ini");

  /** Starts with these settings, each {@code name = value}. */
  public PgBouncer(Postgres postgres, String... settings) {
    Programs.giveToUnprivilegedUser(directory);
    write(
        "pgbouncer.ini",
        """
        [databases]
        * = host=127.0.0.1 port=%d user=postgres
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        ignore_startup_parameters = extra_float_digits
        %s
        """
            .formatted(postgres.port, port, String.join("\n", settings)));
    start();
  }

  /** Transaction mode does not keep server-side prepared statements. */
  @Override
  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres&prepareThreshold=0";
  }

  @Override
  protected List<String> command() {
    return command;
  }
}
