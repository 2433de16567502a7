/** Opaque strings that stand for IDs in URLs. */
@NullMarked
package dev.idgen.publicid;

import org.jspecify.annotations.NullMarked;
