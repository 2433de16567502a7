package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import java.sql.SQLException;

/**
 * A database behind JDBC or R2DBC. It creates a store's table, and adds a remedy to failures that
 * have one.
 *
 * @param <S> the statements that work may run
 */
public abstract class SqlBackend<S extends Statements> {
  /** The statements that a store runs for one of its calls. */
  public interface Work<S, T> {
    T run(S sql) throws SQLException;
  }

  /**
   * How the user names another database: a sentence with {@code %s} for the kind that is needed.
   */
  final String howToSelect;

  protected SqlBackend(String howToSelect) {
    this.howToSelect = howToSelect;
  }

  /** Returns whether the database is known to run inside this process. It does not connect. */
  protected abstract boolean isEmbedded();

  /** Commits if the work returns, and leaves the connection as it was found. */
  protected abstract <T> T execute(Work<? super S, T> work) throws SQLException;

  <T> T transact(Work<? super S, T> work) throws SQLException {
    try {
      return execute(work);
    } catch (SQLException e) {
      if (SqlErrors.isReadOnly(e)) {
        throw new IdUnavailableException(
            "The database is read-only: " + Messages.rootCause(e) + ".",
            "Connect to the primary, without a read-only setting. Or: "
                + howToSelect.formatted("that is writable"),
            e);
      }
      throw e;
    }
  }

  /** Does the work, first creating the table if the work finds it missing. */
  <T> T transactWithTable(String ddl, Work<? super S, T> work) throws SQLException {
    try {
      return transact(work);
    } catch (UnusableTableException e) {
      return createAndRetry(ddl, work);
    }
  }

  /** A table that is closed to this user may be another user's, later in the search path. */
  private <T> T createAndRetry(String ddl, Work<? super S, T> work) throws SQLException {
    String notCreated = "";
    try {
      transact(sql -> sql.createTable(ddl));
    } catch (SQLException e) {
      // Another process may have created it meanwhile.
      notCreated = " Creating it failed: " + Messages.rootCause(e) + ".";
    }
    try {
      return transact(work);
    } catch (UnusableTableException e) {
      throw new IdUnavailableException(
          "idgen cannot use its table: " + Messages.rootCause(e) + "." + notCreated,
          "Grant SELECT, INSERT and UPDATE on the table, and on a ticket server also DELETE. If the"
              + " table is missing, create it first: "
              + ddl
              + ";",
          e);
    }
  }
}
