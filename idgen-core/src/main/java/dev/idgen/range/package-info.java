/** Dense IDs, allocated in blocks from a store. */
@NullMarked
package dev.idgen.range;

import org.jspecify.annotations.NullMarked;
