/** Leases in Kubernetes Lease objects. */
@NullMarked
package dev.idgen.store.kubernetes;

import org.jspecify.annotations.NullMarked;
