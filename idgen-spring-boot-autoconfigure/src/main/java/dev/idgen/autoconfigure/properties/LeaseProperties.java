package dev.idgen.autoconfigure.properties;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The store that leases machine IDs and guards pinned ones.
 *
 * @param store Store for machine IDs. All processes that write to one table must share one.
 * @param duration Maximum duration of a lease, which is the longest store outage that is tolerated.
 * @param namespace Name of the pool of machine IDs. IDs are unique within one namespace.
 * @param range Machine IDs that may be leased, as lo-hi. Defaults to all.
 * @param clientBean Name of the DataSource or client bean for the store, where there are several.
 * @param endpoints Addresses of ZooKeeper or etcd, to use in place of a client bean.
 * @param directory Directory of the file store. Defaults to .idgen in the user's home.
 * @param durable Whether the databases that hold leases and ranges never lose a commit, not even in
 *     a failover or a restore. If true, idgen does not poll them for lost commits.
 */
public record LeaseProperties(
    @DefaultValue("auto") StoreType store,
    @DefaultValue("1h") Duration duration,
    @DefaultValue("default") String namespace,
    @Nullable String range,
    @Nullable String clientBean,
    @DefaultValue List<String> endpoints,
    @Nullable String directory,
    @DefaultValue("false") boolean durable) {}
