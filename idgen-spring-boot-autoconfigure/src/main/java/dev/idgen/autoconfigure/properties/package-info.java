/** The types to which {@code idgen.*} properties are bound. */
@NullMarked
package dev.idgen.autoconfigure.properties;

import org.jspecify.annotations.NullMarked;
