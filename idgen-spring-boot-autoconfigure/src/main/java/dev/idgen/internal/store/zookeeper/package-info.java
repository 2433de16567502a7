/** Leases in ZooKeeper. Not API. */
@NullMarked
package dev.idgen.internal.store.zookeeper;

import org.jspecify.annotations.NullMarked;
