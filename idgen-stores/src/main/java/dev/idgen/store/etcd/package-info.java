/** Leases in etcd. */
@NullMarked
package dev.idgen.store.etcd;

import org.jspecify.annotations.NullMarked;
