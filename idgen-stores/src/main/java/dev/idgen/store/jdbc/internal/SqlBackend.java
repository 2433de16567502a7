package dev.idgen.store.jdbc.internal;

import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** A database behind JDBC or R2DBC. */
public abstract class SqlBackend {
  /** The statements that a store runs for one of its calls. */
  protected interface Work<T> {
    T run(Statements sql) throws SQLException;
  }

  /** How the statements of one call are run. */
  protected enum Mode {
    /** Each commits by itself, in one round trip. */
    AUTO_COMMIT,
    /** They commit together and synchronously, if the work returns. */
    TRANSACTION,
    /** They only read, and see the schema that the pool selects, even behind a pooler. */
    INSPECTION
  }

  final SqlOptions options;

  /**
   * How the user names another database: a sentence with {@code %s} for the kind that is needed.
   */
  final String howToSelect;

  protected SqlBackend(SqlOptions options, String howToSelect) {
    this.options = options;
    this.howToSelect = howToSelect;
  }

  /** Returns whether the database runs inside this process. It is false until the first call. */
  protected abstract boolean isEmbedded();

  /** Does the work, and leaves the connection as it was found. */
  protected abstract <T> T execute(Mode mode, Work<T> work) throws SQLException;

  /** Closes a connection that is kept open. A later call opens it again. */
  public void disconnect() {}

  /**
   * Returns one of idgen's tables.
   *
   * @param definition gives what follows the name in {@code CREATE TABLE}
   */
  public SqlTable table(String name, Function<Dialect, String> definition) {
    return new SqlTable(this, name, definition, List.of(name));
  }

  /** Returns whether the pool selects a schema with a setting that a connection can lose. */
  boolean poolSelectsSchema() {
    return false;
  }

  /** A restore and a failover both lose commits under a running process. */
  boolean canForget() {
    return !options.durable() && !isEmbedded();
  }

  <T> T run(Mode mode, Work<T> work) throws SQLException {
    try {
      return execute(mode, work);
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
}
