package dev.idgen.snowflake;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The values behind the public interface, which can therefore gain methods compatibly. */
record Snapshot(
    @Nullable Integer machineId,
    int datacenter,
    boolean leased,
    @Nullable String store,
    @Nullable Instant leaseEnd,
    Instant time,
    Duration clockLag,
    @Nullable String error,
    @Nullable String warning,
    long idsMade,
    long clockRollbacks,
    long sequenceWaits,
    long leaseFailures,
    long lostRecords)
    implements SnowflakeStatus {}
