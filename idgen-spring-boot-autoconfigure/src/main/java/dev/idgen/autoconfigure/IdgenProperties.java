package dev.idgen.autoconfigure;

import dev.idgen.autoconfigure.properties.LeaseProperties;
import dev.idgen.autoconfigure.properties.MachineIdProperties;
import dev.idgen.snowflake.RollbackPolicy;
import dev.idgen.store.jdbc.internal.SqlOptions;
import dev.idgen.store.jdbc.internal.TicketServers;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The {@code idgen.*} properties. */
@ConfigurationProperties("idgen")
record IdgenProperties(
    @DefaultValue Snowflake snowflake,
    @DefaultValue @NestedConfigurationProperty MachineIdProperties machineId,
    @DefaultValue @NestedConfigurationProperty LeaseProperties lease,
    @DefaultValue Jdbc jdbc,
    @DefaultValue Clock clock,
    @DefaultValue Range range,
    @DefaultValue PublicId publicId,
    @DefaultValue Json json) {

  SqlOptions sql() {
    return new SqlOptions(jdbc.schema(), lease.durable());
  }

  enum Preset {
    DEFAULT,
    TWITTER,
    DISCORD,
    INSTAGRAM,
    SONYFLAKE,
    COCKROACHDB,
    JS_SAFE
  }

  /**
   * The layout of Snowflake IDs.
   *
   * @param layout Layout to start from.
   * @param epoch Start of the layout's time: a date, an instant or Unix milliseconds.
   * @param tick Unit of the time field, from 1us to 1s.
   * @param timeBits Width of the time field.
   * @param datacenterBits Width of the datacenter field. Taken from the machine bits unless those
   *     are set.
   * @param machineBits Width of the machine field.
   * @param sequenceBits Width of the sequence field.
   * @param shardBits Lowest bits, which the caller fills. Taken from the sequence bits unless those
   *     are set.
   */
  record Snowflake(
      @DefaultValue("default") Preset layout,
      @Nullable String epoch,
      @Nullable Duration tick,
      @Nullable Integer timeBits,
      @Nullable Integer datacenterBits,
      @Nullable Integer machineBits,
      @Nullable Integer sequenceBits,
      @Nullable Integer shardBits) {}

  /**
   * idgen's tables in a SQL database.
   *
   * @param schema Schema of idgen's tables, written as in SQL. Needed where the connection's own
   *     schema is not the one that all writers share.
   */
  record Jdbc(@Nullable String schema) {}

  /**
   * Clock rollbacks.
   *
   * @param onRollback What the Snowflake generator does after a clock rollback.
   * @param maxWait Longest wait for the clock under the wait policy.
   */
  record Clock(
      @DefaultValue("continue") RollbackPolicy onRollback, @DefaultValue("5ms") Duration maxWait) {}

  /**
   * Dense numbers.
   *
   * @param blockSize Initial and minimum size of a block of a range.
   * @param dataSource Name of the DataSource bean that keeps the ranges, where there are several.
   * @param ticketServers MySQL or MariaDB servers, each with url, username and password, to use in
   *     place of the DataSource.
   */
  record Range(
      @DefaultValue("1000") int blockSize,
      @Nullable String dataSource,
      @DefaultValue List<TicketServer> ticketServers) {}

  record TicketServer(String url, @Nullable String username, @Nullable String password) {
    TicketServers.Server toServer() {
      return new TicketServers.Server(url, username, password);
    }

    @Override
    public String toString() {
      return "a ticket server";
    }
  }

  /**
   * Opaque IDs for URLs.
   *
   * @param keys AES keys in Base64. The first encodes public IDs, and all of them decode.
   * @param reveal Whether the decoder and the endpoint show what a public ID hides.
   */
  record PublicId(@DefaultValue List<String> keys, @DefaultValue("false") boolean reveal) {
    @Override
    public String toString() {
      return keys.size() + " keys";
    }
  }

  /**
   * IDs in JSON.
   *
   * @param largeLongsAsStrings Whether Jackson writes any long that JavaScript would round as a
   *     string. If it is not set, that holds for HTTP responses in an application whose Snowflake
   *     IDs are so large.
   */
  record Json(@Nullable Boolean largeLongsAsStrings) {}
}
