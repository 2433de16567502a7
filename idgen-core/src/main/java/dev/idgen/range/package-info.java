/** Dense numbers, taken in blocks from a store. */
@NullMarked
package dev.idgen.range;

import org.jspecify.annotations.NullMarked;
