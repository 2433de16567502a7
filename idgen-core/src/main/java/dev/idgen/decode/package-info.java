/** One decoder for every scheme. */
@NullMarked
package dev.idgen.decode;

import org.jspecify.annotations.NullMarked;
