/** Number series in the transactions and DataSources of Spring. */
@NullMarked
package dev.idgen.internal.series;

import org.jspecify.annotations.NullMarked;
