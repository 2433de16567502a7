/** The lease protocol. Not API: any release may change it. */
@NullMarked
package dev.idgen.lease.internal;

import org.jspecify.annotations.NullMarked;
