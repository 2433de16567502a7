/** Decides where an application keeps its ranges. Not API. */
@NullMarked
package dev.idgen.internal.range;

import org.jspecify.annotations.NullMarked;
