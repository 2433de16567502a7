/** One class measures each table of the manual's performance page. */
@NullMarked
package dev.idgen.benchmarks;

import org.jspecify.annotations.NullMarked;
