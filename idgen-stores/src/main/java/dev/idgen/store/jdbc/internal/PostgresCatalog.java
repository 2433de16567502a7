package dev.idgen.store.jdbc.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.store.jdbc.internal.SqlBackend.Mode;
import java.sql.SQLException;
import java.util.List;

/**
 * The questions that idgen asks PostgreSQL's catalog. There, two connections to one database can
 * reach different tables by one name, and the same table from different schemas.
 */
final class PostgresCatalog {
  private static final String QUALIFY =
      """
      SELECT quote_ident(coalesce(
        (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
         WHERE c.oid = to_regclass(?) AND has_table_privilege(c.oid, 'SELECT')),
        current_schema(), current_setting('search_path')))
      """;

  /** The session's search path, and the one to which a pooler's connections fall back. */
  private static final String NAMESAKES =
      """
      SELECT quote_ident(nspname) || '.' || relname
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relname = ? AND c.oid IS DISTINCT FROM to_regclass(?)
        AND has_schema_privilege(n.oid, 'USAGE')
        AND has_table_privilege(c.oid, 'SELECT') AND has_table_privilege(c.oid, 'UPDATE')
        AND (nspname = ANY (current_schemas(false)) OR nspname IN (
          SELECT replace(btrim(entry, ' "'), '$user', current_user)
          FROM pg_settings, unnest(string_to_array(reset_val, ',')) entry
          WHERE name = 'search_path'))
      """;

  /**
   * A table outside the current schema that this role may write to, and whose other writers may
   * keep idgen's tables elsewhere. That is so if the search path leads to it from another schema
   * than {@code public}, if the current schema is the role's own, if the table is in {@code public}
   * or is another role's while the current schema is not {@code public}, or if another role has put
   * idgen's tables beside it. A superuser may write anywhere, so only its search path counts.
   */
  private static final String SHARED_TABLE =
      """
      SELECT current_schema()::text, quote_ident(nspname), quote_ident(relname)
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relkind IN ('r', 'p') AND nspname <> current_schema()
        AND nspname !~ '^(pg_|information_schema$)' AND relname !~ '^idgen_'
        AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'INSERT')
        AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
        AND NOT EXISTS (
          SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename ~ '^idgen_')
        AND (current_schema() <> 'public' AND nspname = ANY (current_schemas(false))
          OR current_setting('is_superuser') = 'off' AND (current_schema() = current_user
            OR current_schema() <> 'public'
              AND (nspname = 'public' OR NOT pg_has_role(relowner, 'USAGE'))
            OR EXISTS (SELECT 1 FROM pg_tables
              WHERE schemaname = nspname AND tablename ~ '^idgen_' AND tableowner <> current_user)))
      ORDER BY 2, 3 LIMIT 1
      """;

  /** A server that has replayed a log may have been promoted or restored at any time since. */
  private static final String MILLIS_AS_PRIMARY =
      """
      SELECT CAST(1000 * extract(epoch FROM now() - pg_postmaster_start_time()) AS bigint)
      WHERE pg_last_wal_replay_lsn() IS NULL
      """;

  private PostgresCatalog() {}

  /** Returns for how long the server is known to have been writable, with all its commits. */
  static long millisAsPrimary(SqlBackend database) throws SQLException {
    List<String[]> age = ask(database, MILLIS_AS_PRIMARY);
    return age.isEmpty() ? 0 : Long.parseLong(age.get(0)[0]);
  }

  /** Returns the qualified name of the table that a session finds, or else would create. */
  static String qualify(Statements sql, String table) throws SQLException {
    return sql.query(QUALIFY, table).get(0)[0] + "." + table;
  }

  /** Returns the tables of this name, other than {@code own}, that a session can find and lock. */
  static List<String> namesakes(SqlBackend database, String table, String own) throws SQLException {
    return ask(database, NAMESAKES, table, own).stream().map(row -> row[0]).toList();
  }

  /**
   * Throws if idgen's first table in the current schema might serve only some of the writers of an
   * application's table. Each set of idgen's tables would give them the same IDs.
   */
  static void refuseAPrivateCopy(SqlBackend database, String table) throws SQLException {
    List<String[]> shared = ask(database, SHARED_TABLE);
    if (!shared.isEmpty()) {
      String[] row = shared.get(0);
      throw new IdConfigurationException(
          ("idgen would create %s in the schema %s, but this role may also write to %s.%s. A role"
                  + " that writes there from another schema would get tables of its own, and the"
                  + " same IDs.")
              .formatted(table, row[0], row[1], row[2]),
          ("Set idgen.jdbc.schema to one schema in every application that shares a table, such as"
                  + " %s. If this application shares none, set it to %s.")
              .formatted(row[1], row[0]));
    }
  }

  /** Returns no rows from another product, or one that only imitates the catalog. */
  private static List<String[]> ask(SqlBackend database, String query, Object... arguments)
      throws SQLException {
    return database.run(
        Mode.INSPECTION,
        sql -> {
          try {
            return sql.dialect() == Dialect.POSTGRESQL ? sql.query(query, arguments) : List.of();
          } catch (SQLException e) {
            if (SqlErrors.isUnsupported(e)) {
              return List.of();
            }
            throw e;
          }
        });
  }
}
