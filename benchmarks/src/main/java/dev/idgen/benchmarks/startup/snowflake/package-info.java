/** An application whose keys come from idgen. It has a package to itself, for its scans. */
@NullMarked
package dev.idgen.benchmarks.startup.snowflake;

import org.jspecify.annotations.NullMarked;
