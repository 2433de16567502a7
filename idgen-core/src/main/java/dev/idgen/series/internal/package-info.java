/** The patterns, periods and codes of number series. Not API. */
@NullMarked
package dev.idgen.series.internal;

import org.jspecify.annotations.NullMarked;
