package dev.idgen.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A SQL server. Its URL holds the user, who needs no password. */
public abstract class Database extends Server {

  public abstract String url();

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** Runs statements, and returns the first value of the first result, or "" if there is none. */
  public String sql(String statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      return statement.execute(statements) && statement.getResultSet().next()
          ? String.valueOf(statement.getResultSet().getString(1))
          : "";
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected boolean isReady() {
    return sql("SELECT 1").equals("1");
  }
}
