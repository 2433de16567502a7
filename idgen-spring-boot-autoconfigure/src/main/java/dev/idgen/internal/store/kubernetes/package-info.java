/** Leases in Kubernetes, and the API server's word on a pod. Not API. */
@NullMarked
package dev.idgen.internal.store.kubernetes;

import org.jspecify.annotations.NullMarked;
