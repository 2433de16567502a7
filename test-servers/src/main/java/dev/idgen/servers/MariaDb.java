package dev.idgen.servers;

import java.util.ArrayList;
import java.util.List;

/** A MariaDB server with the database "test". */
public final class MariaDb extends Database {
  private static final String INSTALL = "Debian's mariadb-server";

  private final List<String> command =
      new ArrayList<>(
          List.of(
              Programs.find("mariadbd", INSTALL),
              "--no-defaults",
              "--datadir=" + directory.resolve("data"),
              "--tmpdir=" + directory, // A starting server deletes all temporary tables there.
              "--user=" + System.getProperty("user.name"),
              "--innodb-log-file-size=8M"));

  /** Starts with these command-line options. */
  public MariaDb(String... options) {
    List<String> install = new ArrayList<>(command);
    install.set(0, Programs.find("mariadb-install-db", INSTALL));
    Programs.run(new ProcessBuilder(install));
    command.addAll(
        List.of(
            "--port=" + port,
            "--bind-address=127.0.0.1",
            "--socket=" + directory.resolve("socket"),
            "--skip-grant-tables"));
    command.addAll(List.of(options));
    start();
  }

  @Override
  public String url() {
    return "jdbc:mariadb://127.0.0.1:" + port + "/test?user=root";
  }

  @Override
  protected List<String> command() {
    return command;
  }
}
