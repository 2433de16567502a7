/** The contract of a store for machine ID leases. */
@NullMarked
package dev.idgen.lease;

import org.jspecify.annotations.NullMarked;
