/** A pod's ordinal. Not API. */
@NullMarked
package dev.idgen.internal.machine;

import org.jspecify.annotations.NullMarked;
