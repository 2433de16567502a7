/** The contract of a store that hands out machine IDs. */
@NullMarked
package dev.idgen.lease;

import org.jspecify.annotations.NullMarked;
