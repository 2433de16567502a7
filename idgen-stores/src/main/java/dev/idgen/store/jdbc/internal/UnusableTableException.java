package dev.idgen.store.jdbc.internal;

import java.sql.SQLException;

/** A statement's own answer that its table is missing or closed to this user. */
final class UnusableTableException extends SQLException {
  private static final long serialVersionUID = 1;

  /** False if the table is missing, and also if the database does not tell which it is. */
  final boolean tableExists;

  UnusableTableException(SQLException cause, boolean tableExists) {
    super(cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), cause);
    this.tableExists = tableExists;
  }
}
