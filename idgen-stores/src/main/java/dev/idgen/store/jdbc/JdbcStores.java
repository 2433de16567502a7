package dev.idgen.store.jdbc;

import dev.idgen.IdConfigurationException;
import dev.idgen.lease.LeaseStore;
import dev.idgen.range.RangeStore;
import dev.idgen.store.internal.Namespaces;
import dev.idgen.store.jdbc.internal.JdbcLeaseStore;
import dev.idgen.store.jdbc.internal.JdbcRangeStore;
import dev.idgen.store.jdbc.internal.SqlOptions;
import dev.idgen.store.jdbc.internal.TicketServers;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Creates lease and range stores in a SQL database. They use the same tables as the Spring Boot
 * starter, so any JVM program can share machine IDs and ranges with Spring applications:
 *
 * <pre>{@code
 * SnowflakeGenerator ids = SnowflakeGenerator.builder().store(JdbcStores.leases(dataSource)).build();
 * }</pre>
 *
 * <p>A store connects on first use, and creates its table if it is missing. It runs its statements
 * on background threads, in transactions of its own, and never closes the {@code DataSource}. With
 * HikariCP it uses one connection outside the pool, which is closed when its generator stops or the
 * pool is closed.
 *
 * <p>A database server can lose commits in a restore or a failover. A generator therefore keeps
 * checking its lease or its range counters, and writes back what was lost. The {@code durable}
 * variants turn that off.
 */
public final class JdbcStores {

  private JdbcStores() {}

  /** Returns a builder, for stores whose tables are not in the connection's own schema. */
  public static Builder builder(DataSource dataSource) {
    return new Builder(dataSource);
  }

  /** Returns the leases of the namespace {@code default}, in the table {@code idgen_lease}. */
  public static LeaseStore leases(DataSource dataSource) {
    return leases(dataSource, Namespaces.DEFAULT);
  }

  /**
   * Returns the leases of a namespace, in the table {@code idgen_lease}.
   *
   * @param namespace the fleet's {@code idgen.lease.namespace}
   * @throws IdConfigurationException if the namespace is not a valid name
   */
  public static LeaseStore leases(DataSource dataSource, String namespace) {
    return builder(dataSource).leases(namespace);
  }

  /**
   * Returns the leases of a namespace in a database that never loses a commit, as {@code
   * idgen.lease.durable=true} does. A holder then reads its record every five seconds rather than
   * twice a second, and a new lease can be used at once.
   *
   * @throws IdConfigurationException if the namespace is not a valid name
   */
  public static LeaseStore durableLeases(DataSource dataSource, String namespace) {
    return builder(dataSource).durable(true).leases(namespace);
  }

  /** Returns the ranges in the table {@code idgen_range}. */
  public static RangeStore ranges(DataSource dataSource) {
    return builder(dataSource).ranges();
  }

  /**
   * Returns the ranges in a database that never loses a commit, as {@code idgen.lease.durable=true}
   * does. A generator then uses the database only to fetch blocks.
   */
  public static RangeStore durableRanges(DataSource dataSource) {
    return builder(dataSource).durable(true).ranges();
  }

  /**
   * Returns ranges whose blocks come from independent MySQL or MariaDB servers in turn. The servers
   * need the same {@code auto_increment_increment}, and each its own {@code auto_increment_offset}.
   *
   * @param servers one for each server. Give each a connection timeout of about a second, so that
   *     an unreachable server leaves time to ask the next.
   * @throws IdConfigurationException if the list is empty
   */
  public static RangeStore ticketServers(List<? extends DataSource> servers) {
    return TicketServers.through(servers);
  }

  /** The settings of stores in one database. */
  public static final class Builder {
    private final DataSource dataSource;
    private SqlOptions options = SqlOptions.DEFAULT;

    private Builder(DataSource dataSource) {
      this.dataSource = dataSource;
    }

    /**
     * Sets the schema of idgen's tables, as {@code idgen.jdbc.schema} does. Defaults to the
     * connection's own.
     *
     * @param schema as it is written in SQL, with quotes if it needs them
     * @throws IdConfigurationException if it is not one identifier
     */
    public Builder schema(@Nullable String schema) {
      options = new SqlOptions(schema, options.durable());
      return this;
    }

    /** Sets whether the database never loses a commit, as {@code idgen.lease.durable} does. */
    public Builder durable(boolean durable) {
      options = new SqlOptions(options.schema(), durable);
      return this;
    }

    /**
     * Returns the leases of a namespace, in the table {@code idgen_lease}.
     *
     * @throws IdConfigurationException if the namespace is not a valid name
     */
    public LeaseStore leases(String namespace) {
      return new JdbcLeaseStore(dataSource, options, Namespaces.normalize(namespace));
    }

    /** Returns the ranges in the table {@code idgen_range}. */
    public RangeStore ranges() {
      return new JdbcRangeStore(dataSource, options);
    }
  }
}
