package dev.idgen.store.jdbc.internal;

/** The databases whose SQL idgen tells apart. */
public enum Dialect {
  POSTGRESQL,
  /** MySQL and MariaDB. */
  MYSQL,
  H2,
  OTHER;

  /** Returns the dialect of a product, as its JDBC or R2DBC driver names it. */
  public static Dialect of(String product) {
    return switch (product) {
      case "PostgreSQL" -> POSTGRESQL;
      case "MySQL", "MariaDB" -> MYSQL;
      case "H2" -> H2;
      default -> OTHER;
    };
  }

  /** Returns whether proxies split its reads from its writes. A locking read overcomes that. */
  boolean mayBeProxied() {
    return this == POSTGRESQL || this == MYSQL;
  }

  /**
   * Returns the marker for a text that a statement stores. On PostgreSQL, evaluating it also makes
   * the statement's commit synchronous, which saves a transaction with two more round trips.
   */
  String synchronousText() {
    return this == POSTGRESQL
        ? "concat(?, substr(set_config('synchronous_commit', 'on', true), 1, 0))"
        : "?";
  }
}
