/** TypeIDs: a prefix and a UUID. */
@NullMarked
package dev.idgen.typeid;

import org.jspecify.annotations.NullMarked;
