/** Leases in etcd. Not API. */
@NullMarked
package dev.idgen.internal.store.etcd;

import org.jspecify.annotations.NullMarked;
