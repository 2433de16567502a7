/** Leases in ZooKeeper. */
@NullMarked
package dev.idgen.store.zookeeper;

import org.jspecify.annotations.NullMarked;
