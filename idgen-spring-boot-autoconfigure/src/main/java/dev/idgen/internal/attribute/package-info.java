/** Finds the generator for an annotated attribute. Not API. */
@NullMarked
package dev.idgen.internal.attribute;

import org.jspecify.annotations.NullMarked;
