/** Decides which machine ID an application uses, and from which store. Not API. */
@NullMarked
package dev.idgen.internal.machineid;

import org.jspecify.annotations.NullMarked;
