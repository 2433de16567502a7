package dev.idgen.servers;

import java.util.ArrayList;
import java.util.List;

/** A MySQL server with the database "test". */
public final class MySql extends Database {
  private final List<String> command =
      new ArrayList<>(
          List.of(
              Programs.find("mysqld", "conda-forge's mysql-server"),
              "--no-defaults",
              "--datadir=" + directory.resolve("data"),
              "--tmpdir=" + directory, // A starting server deletes all temporary tables there.
              "--user=" + System.getProperty("user.name")));

  /** Starts with these command-line options. */
  public MySql(String... options) {
    if (Programs.run(command.get(0), "--no-defaults", "--version").contains("MariaDB")) {
      Programs.skip("mysqld is MariaDB's: install conda-forge's mysql-server");
    }
    command.add("--innodb-redo-log-capacity=8M");
    List<String> install = new ArrayList<>(command);
    install.add("--initialize-insecure");
    Programs.run(new ProcessBuilder(install));
    command.addAll(
        List.of(
            "--port=" + port,
            "--bind-address=127.0.0.1",
            "--socket=" + directory.resolve("socket"),
            "--mysqlx=OFF"));
    command.addAll(List.of(options));
    start();
  }

  @Override
  public String url() {
    return "jdbc:mysql://127.0.0.1:" + port + "/test?user=root&createDatabaseIfNotExist=true";
  }

  @Override
  protected List<String> command() {
    return command;
  }
}
