/** Requests to the Kubernetes API server. Not API. */
@NullMarked
package dev.idgen.store.kubernetes.internal;

import org.jspecify.annotations.NullMarked;
