package dev.idgen.store.r2dbc.internal;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdUnavailableException;
import dev.idgen.store.jdbc.internal.Dialect;
import dev.idgen.store.jdbc.internal.SqlBackend;
import dev.idgen.store.jdbc.internal.SqlErrors;
import dev.idgen.store.jdbc.internal.SqlOptions;
import dev.idgen.store.jdbc.internal.Statements;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.R2dbcException;
import io.r2dbc.spi.Result;
import io.r2dbc.spi.Row;
import io.r2dbc.spi.RowMetadata;
import io.r2dbc.spi.Statement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs each statement in a transaction of its own, and blocks until it ends. An interrupt cancels
 * it. Errors become {@link SQLException}s, so that they are classified like those of JDBC.
 */
final class R2dbcDatabase extends SqlBackend implements Statements {
  private static final String H2_SESSION_ON_SERVER =
      "SELECT SERVER FROM INFORMATION_SCHEMA.SESSIONS"
          + " WHERE SESSION_ID = SESSION_ID() AND SERVER IS NOT NULL";

  /** It includes the wait for a pool. A generator gives a call up sooner, or sends it again. */
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final ConnectionFactory connections;
  private volatile @Nullable Boolean embedded;

  R2dbcDatabase(ConnectionFactory connections, SqlOptions options, String howToSelect) {
    super(options, howToSelect);
    this.connections = connections;
  }

  @Override
  protected boolean isEmbedded() {
    return Boolean.TRUE.equals(embedded);
  }

  /** Leases need no transaction of several statements. A factory does not show its URL. */
  @Override
  protected <T> T execute(Mode mode, Work<T> work) throws SQLException {
    if (product().equals("Microsoft SQL Server")) {
      throw new IdUnavailableException(
          "idgen cannot lease from SQL Server through R2DBC.",
          "Name another store in idgen.lease.store, such as jdbc with a DataSource for this"
              + " database.");
    }
    if (embedded == null) {
      embedded = dialect() == Dialect.H2 && !hasRows(H2_SESSION_ON_SERVER);
    }
    return work.run(this);
  }

  @Override
  public Dialect dialect() {
    return Dialect.of(product());
  }

  private String product() {
    try {
      return connections.getMetadata().getName();
    } catch (UnsupportedOperationException e) {
      return ""; // Spring's routing factory, if it has no default target.
    }
  }

  @Override
  public int update(String statement, Object... arguments) throws SQLException {
    return run(statement, arguments, Result::getRowsUpdated).stream()
        .mapToInt(Long::intValue)
        .sum();
  }

  @Override
  public List<String[]> query(String statement, Object... arguments) throws SQLException {
    return run(statement, arguments, result -> result.map(R2dbcDatabase::columnsOf));
  }

  @Override
  public List<String[]> queryPrimary(String statement, Object... arguments) throws SQLException {
    return query(statement + " FOR UPDATE", arguments);
  }

  @Override
  public boolean hasRows(String statement, Object... arguments) throws SQLException {
    return !query(dialect() == Dialect.OTHER ? statement : statement + " LIMIT 1", arguments)
        .isEmpty();
  }

  private <T> List<T> run(String statement, Object[] arguments, Function<Result, Publisher<T>> read)
      throws SQLException {
    Mono<List<T>> results =
        Mono.usingWhen(
            Mono.<Connection>defer(() -> Mono.from(connections.create()))
                .onErrorMap(R2dbcException.class, R2dbcDatabase::asSqlException),
            connection ->
                Flux.defer(() -> prepare(connection, statement, arguments).execute())
                    .concatMap(read)
                    .collectList()
                    .delayUntil(
                        unused ->
                            connection.isAutoCommit()
                                ? Mono.empty()
                                : connection.commitTransaction())
                    .onErrorMap(
                        R2dbcException.class, e -> SqlErrors.ofStatement(asSqlException(e))),
            Connection::close);
    try {
      return requireNonNull(results.block(TIMEOUT));
    } catch (RuntimeException e) {
      throw Exceptions.unwrap(e) instanceof SQLException known
          ? known
          : new SQLException(e.getMessage(), e);
    }
  }

  private Statement prepare(Connection connection, String statement, Object[] arguments) {
    String sql = statement;
    if (dialect() == Dialect.POSTGRESQL || dialect() == Dialect.H2) {
      for (int marker = 1; marker <= arguments.length; marker++) {
        sql = sql.replaceFirst("\\?", "\\$" + marker);
      }
    }
    Statement prepared = connection.createStatement(sql);
    for (int i = 0; i < arguments.length; i++) {
      prepared.bind(i, arguments[i]);
    }
    return prepared;
  }

  private static String[] columnsOf(Row row, RowMetadata metadata) {
    return IntStream.range(0, metadata.getColumnMetadatas().size())
        .mapToObj(column -> row.get(column, String.class))
        .toArray(String[]::new);
  }

  private static SQLException asSqlException(R2dbcException e) {
    return new SQLException(e.getMessage(), e.getSqlState(), e.getErrorCode(), e);
  }
}
