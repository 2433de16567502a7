/** The endpoint, health and meters. Not API. */
@NullMarked
package dev.idgen.internal.actuate;

import org.jspecify.annotations.NullMarked;
