package dev.idgen.store.jdbc.internal;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Keeps a pool's schema in force behind a PostgreSQL pooler. In transaction mode each transaction
 * may run on another server connection, which may or may not have seen the pool's {@code SET}.
 *
 * <p>So each transaction puts the pool's schema in front of the search path that it finds. A table
 * is then created in that schema, and used there if it exists. The rest of the path stays because
 * idgen 0.1.0 created its tables there whenever the {@code SET} was lost, and a fleet must not
 * move.
 */
final class SearchPath {
  private static final Pattern IN_INIT_SQL =
      Pattern.compile("(?i)\\bSET\\s+(?:SESSION\\s+)?search_path\\s*(?:=|TO)([^;]+)");
  private static final String HIDDEN_COPIES =
      """
      SELECT quote_ident(nspname) || '.' || relname
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relname = ? AND NOT pg_table_is_visible(c.oid) AND has_schema_privilege(n.oid, 'USAGE')
        AND has_table_privilege(c.oid, 'SELECT') AND has_table_privilege(c.oid, 'UPDATE')
        AND nspname IN (
          SELECT replace(btrim(entry, ' "'), '$user', current_user)
          FROM pg_settings, unnest(string_to_array(reset_val, ',')) entry
          WHERE name = 'search_path')
      """;

  private volatile @Nullable Boolean behindPooler;

  /** Returns false, and changes nothing, if the pool selects no schema or there is no pooler. */
  boolean select(Sql sql, @Nullable String schema, @Nullable String initSql) throws SQLException {
    String path = pathOf(schema, initSql);
    if (path == null || !isBehindPooler(sql)) {
      return false;
    }
    sql.query(
        "SELECT set_config('search_path', ? || ',' || current_setting('search_path'), true)", path);
    return true;
  }

  /**
   * Returns the other tables of this name that a transaction without the pool's schema can find.
   */
  static List<String> hiddenCopies(Sql sql, String table) throws SQLException {
    return sql.query(HIDDEN_COPIES, table).stream().map(row -> row[0]).toList();
  }

  /** HikariCP runs the init SQL after it has set the schema. */
  private static @Nullable String pathOf(@Nullable String schema, @Nullable String initSql) {
    Matcher setting = IN_INIT_SQL.matcher(String.valueOf(initSql));
    if (setting.find()) {
      return setting.group(1).strip().replace('\'', '"');
    }
    return schema == null ? null : '"' + schema.replace("\"", "\"\"") + '"';
  }

  /** A pooler logs the client in by itself, with a process ID that is not the server's. */
  private boolean isBehindPooler(Sql sql) throws SQLException {
    Boolean known = behindPooler;
    if (known == null) {
      int atLogin = sql.unwrap(PGConnection.class).getBackendPID();
      known = !sql.query("SELECT pg_backend_pid()").get(0)[0].equals(Integer.toString(atLogin));
      behindPooler = known;
    }
    return known;
  }
}
