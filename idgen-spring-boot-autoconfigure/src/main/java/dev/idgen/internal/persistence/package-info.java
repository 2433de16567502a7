/** Finds the generator for an annotated attribute. Not API. */
@NullMarked
package dev.idgen.internal.persistence;

import org.jspecify.annotations.NullMarked;
